#include "copies.hpp"

#include "events.hpp"
#include "log.hpp"

namespace clgl::layer {
namespace {

class OpenCopies {
public:
    OpenCopies(Copies copies, CommandChain& chain) : copies_(std::move(copies)) {
        for (const auto& storage : copies_.storages) {
            memory_.push_back(retained(storage->memory));
            staging_.push_back(storage->route->open(chain, copies_.direction));
        }
    }

    [[nodiscard]] Context& context() const { return *copies_.context; }

    /// Makes all that it can, and throws the first failure.
    void copy(const Gl& gl) const {
        std::exception_ptr failure;
        for (size_t index = 0; index < staging_.size(); ++index) {
            Storage& storage = *copies_.storages[index];
            try {
                if (copies_.direction == Direction::to_cl)
                    storage.status = CL_INVALID_GL_OBJECT;
                else if (storage.status != CL_SUCCESS)
                    refuse(storage.status, "the object's acquire failed");
                context().bytes_copied += storage.route->copy(gl, staging_[index], copies_.direction);
                storage.status = CL_SUCCESS;
            } catch (const std::exception&) {
                if (!failure) failure = std::current_exception();
            }
        }
        gl.Finish();
        if (failure) std::rethrow_exception(failure);
    }

    void abandon() const {
        if (copies_.direction == Direction::to_gl) return;
        for (const auto& storage : copies_.storages)
            storage->status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    }

    void close(CommandChain& chain) const {
        for (size_t index = 0; index < staging_.size(); ++index)
            copies_.storages[index]->route->close(chain, staging_[index]);
    }

private:
    Copies copies_;
    std::vector<Owned<cl_mem>> memory_;  ///< The copy may outlast the program's references.
    std::vector<Staging> staging_;
};

/// Registered under `opened` until that has ended, well or badly.
struct LaterCopies {
    LaterCopies(Copies given, CommandChain& chain) : copies(std::move(given), chain) {}

    void finish(cl_int status) {
        if (status != CL_SUCCESS && unobserved)
            warn(fmt::format("an acquire or release failed with error {}; CLGL_LAYER_LOG=1 shows why",
                             status));
        outcome.set_value(status);
        driver.clSetUserEventStatus(gate.get(), CL_COMPLETE);
    }

    void run(const Gl& gl) {
        cl_int status = CL_SUCCESS;
        try {
            if (driver_status(opened.get()) != CL_COMPLETE) {
                unobserved = false;  // The program knows of that failure.
                copies.abandon();
                refuse(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "an event that it waits for has failed");
            }
            copies.copy(gl);
        } catch (const std::exception& error) {
            status = report("an enqueued acquire or release", error);
        }
        finish(status);
    }

    /// Runs on a thread of the driver, which must not be kept waiting.
    static void CL_CALLBACK start(cl_event opened, cl_int /*status*/, void* /*user_data*/) {
        const auto self = Registry<LaterCopies>::remove(opened);
        if (self && !self->copies.context().worker.post([self](const Gl& gl) { self->run(gl); })) {
            self->unobserved = false;  // GL is gone, and nothing could show the result.
            self->finish(CL_INVALID_CONTEXT);
        }
    }

    OpenCopies copies;
    bool unobserved = false;
    Owned<cl_event> opened;
    Owned<cl_event> gate;
    Owned<cl_event> gated;  ///< If it fails early, PoCL frees it, and then uses it when the gate opens.
    std::promise<cl_int> outcome;
};

}  // namespace

void copy_now(const Copies& copies, CommandChain& chain) {
    const OpenCopies open(copies, chain);
    const bool needs_gl = std::ranges::any_of(
        copies.storages, [&](const auto& storage) { return storage->route->needs_worker(copies.direction); });
    try {
        if (const cl_int status = chain.wait(); status != CL_SUCCESS)
            refuse(status, "an earlier command has failed");
        if (needs_gl) copies.context->worker.call([&](const Gl& gl) { open.copy(gl); });
    } catch (const Error&) {
        open.close(chain);
        throw;
    }
    open.close(chain);
}

Outcome copy_later(Copies copies, CommandChain& chain, bool unobserved) {
    const auto later = std::make_shared<LaterCopies>(std::move(copies), chain);
    later->unobserved = unobserved;
    later->opened = retained(chain.last());
    later->gate = create("clCreateUserEvent", driver.clCreateUserEvent, later->copies.context().handle);
    chain.hold_until(later->gate.get());
    later->gated = retained(chain.last());
    later->copies.close(chain);
    Outcome outcome = later->outcome.get_future();
    cl_event opened = later->opened.get();
    Registry<LaterCopies>::add(opened, later);
    if (driver.clSetEventCallback(opened, CL_COMPLETE, LaterCopies::start, nullptr) != CL_SUCCESS) {
        Registry<LaterCopies>::remove(opened);
        later->finish(CL_OUT_OF_RESOURCES);
        refuse(CL_OUT_OF_RESOURCES, "the driver's clSetEventCallback failed");
    }
    return outcome;
}

void end_failed_copies() {
    for (const auto& later : Registry<LaterCopies>::all()) {
        cl_event opened = later->opened.get();
        if (driver_status(opened) < CL_COMPLETE) LaterCopies::start(opened, 0, nullptr);
    }
}

}  // namespace clgl::layer
