#include "copies.hpp"

#include "events.hpp"
#include "log.hpp"

namespace clgl::layer {
namespace {

void wait_for(CommandChain& chain) {
    if (const cl_int status = chain.wait(); status != CL_SUCCESS)
        refuse(status, "an earlier command has failed");
}

/// Runs `copy` for each storage that may be copied, even after one has failed, and throws the first failure.
template <typename Copy>
void copy_each(const Copies& copies, Copy copy) {
    std::exception_ptr failure;
    for (size_t index = 0; const auto& storage : copies.storages) {
        try {
            if (copies.direction == Direction::to_gl && storage->status != CL_SUCCESS)
                refuse(storage->status, "the object's acquire failed");
            storage->status = CL_INVALID_GL_OBJECT;
            copies.context->bytes_copied += copy(*storage->transfer, index);
            storage->status = CL_SUCCESS;
        } catch (const std::exception&) {
            if (!failure) failure = std::current_exception();
        }
        ++index;
    }
    if (failure) std::rethrow_exception(failure);
}

/// All at once, in the program's own context and queue.
void copy_in_program(const Copies& copies, ShaderCopier& copier, CommandChain& chain) {
    const Gl& gl = copier.gl();
    // A software renderer may still be reading a buffer that the kernels will write in place.
    if (copies.direction == Direction::to_cl && gl.is_software()) gl.Finish();
    std::vector<Transfer*> transfers;
    std::exception_ptr failure;
    try {
        copy_each(copies, [&](Transfer& transfer, size_t) {
            transfer.store().verify(gl);  // Or one deleted object would hold back the others' results.
            transfers.push_back(&transfer);
            return 0;
        });
    } catch (const Error&) {
        failure = std::current_exception();
    }
    if (transfers.empty()) wait_for(chain);
    copies.context->bytes_copied += transfer_now(copier, chain, transfers, copies.direction);
    if (copies.direction == Direction::to_gl) copies.context->program.fence_copies();
    if (failure) std::rethrow_exception(failure);
}

/// Copies whose staging memory OpenCL has been told to open, for the worker.
class OpenCopies {
public:
    OpenCopies(Copies copies, CommandChain& chain) : copies_(std::move(copies)) {
        for (const auto& storage : copies_.storages) {
            memory_.push_back(retained(storage->memory));
            staging_.push_back(storage->transfer->open(chain, copies_.direction));
        }
    }

    [[nodiscard]] Context& context() const { return *copies_.context; }

    void copy(const Gl& gl) const {
        context().program.await_copies(gl);
        try {
            copy_each(copies_, [&](Transfer& transfer, size_t index) {
                transfer.store().verify(gl);
                return transfer.copy(context().worker.copier(), staging_[index], copies_.direction);
            });
        } catch (const std::exception&) {
            gl.Finish();
            throw;
        }
        gl.Finish();
    }

    void count_pending(int change) const {
        for (const auto& storage : copies_.storages) storage->pending_copies += change;
    }

    void abandon() const {
        for (const auto& storage : copies_.storages)
            storage->status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    }

    void close(CommandChain& chain) const {
        for (size_t index = 0; index < staging_.size(); ++index)
            copies_.storages[index]->transfer->close(chain, staging_[index]);
    }

private:
    Copies copies_;
    std::vector<Owned<cl_mem>> memory_;  ///< The copy may outlast the program's references.
    std::vector<Staging> staging_;
};

void copy_on_worker(const Copies& copies, CommandChain& chain) {
    if (copies.direction == Direction::to_cl) copies.context->worker.finish_caller();
    const OpenCopies open(copies, chain);
    const bool needs_gl = std::ranges::any_of(
        copies.storages, [&](const auto& storage) { return storage->transfer->needs_gl(copies.direction); });
    try {
        wait_for(chain);  // On this thread, because the worker may be needed for what it waits for.
        if (needs_gl) copies.context->worker.call([&](const Gl& gl) { open.copy(gl); });
    } catch (const Error&) {
        open.close(chain);
        throw;
    }
    open.close(chain);
}

/// Registered under `opened` until that has ended, well or badly.
struct LaterCopies {
    LaterCopies(Copies given, CommandChain& chain) : copies(std::move(given), chain) {}

    void finish(cl_int status) {
        if (status != CL_SUCCESS && unobserved)
            warn(fmt::format("an acquire or release failed with error {}; CLGL_LAYER_LOG=1 shows why",
                             status));
        copies.count_pending(-1);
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
    const bool worker_has_some =
        std::ranges::any_of(copies.storages, [](const auto& storage) { return storage->pending_copies > 0; });
    ShaderCopier* copier = worker_has_some ? nullptr : copies.context->program.copier();
    copier != nullptr ? copy_in_program(copies, *copier, chain) : copy_on_worker(copies, chain);
}

Outcome copy_later(Copies copies, CommandChain& chain, EnqueueWait wait, bool unobserved) {
    if (copies.direction == Direction::to_cl) copies.context->worker.finish_caller();
    const auto later = std::make_shared<LaterCopies>(std::move(copies), chain);
    later->unobserved = unobserved;
    later->opened = retained(chain.last());
    later->gate = create("clCreateUserEvent", driver.clCreateUserEvent, later->copies.context().handle);
    const std::array awaited{later->opened.get(), later->gate.get()};
    chain.add("marker", [&](cl_command_queue queue, cl_uint, const cl_event*, cl_event* event) {
        return wait(queue, 2, awaited.data(), event);
    });
    later->gated = retained(chain.last());
    later->copies.close(chain);
    Outcome outcome = later->outcome.get_future();
    cl_event opened = later->opened.get();
    later->copies.count_pending(1);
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
