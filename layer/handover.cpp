// Acquire and release: take each object along its route, in the queue's order.
#include "events.hpp"
#include "hooks.hpp"
#include "log.hpp"
#include "shared_object.hpp"

namespace clgl::layer {
namespace {

using SharedObjects = std::vector<std::shared_ptr<SharedObject>>;

/// The objects whose contents one acquire or release moves.
class Journey {
public:
    Journey(std::shared_ptr<Context> context, Direction direction)
        : context_(std::move(context)), direction_(direction) {}

    void open(CommandChain& chain, const SharedObjects& objects) {
        for (const auto& object : objects) {
            const bool writable = object->flags != CL_MEM_READ_ONLY;
            // Even a write-only object comes from GL, since what no kernel writes must survive. But a second
            // acquire must not undo the kernels' work.
            const bool moves = direction_ == Direction::to_cl
                                   ? !(object->acquired && writable)
                                   : object->acquired && (writable || object->written_by_host);
            if (moves)
                legs_.push_back(
                    {object, object->route->hold_memory(), object->route->open(chain, direction_)});
            object->acquired = direction_ == Direction::to_cl;
            object->written_by_host = false;
        }
    }

    void close(CommandChain& chain) const {
        for (const Leg& leg : legs_) leg.object->route->close(chain, leg.staging);
    }

    /// Does it all on the calling thread's time, which is quickest.
    void complete_now(CommandChain& chain) const {
        const bool needs_worker = std::ranges::any_of(
            legs_, [&](const Leg& leg) { return leg.object->route->needs_worker(direction_); });
        cl_int status = chain.wait();
        if (status == CL_SUCCESS && needs_worker)
            context_->worker.call([&](const Gl& gl) { status = copy(gl); });
        close(chain);
        if (status == CL_SUCCESS) return;
        for (const Leg& leg : legs_) leg.object->acquired = false;
        refuse(status, "the objects could not be handed over");
    }

    /// Leaves the copy to the worker, behind a gate in the queue. The result tells when it is done.
    static std::shared_future<void> complete_later(std::unique_ptr<Journey> journey, CommandChain& chain) {
        const Owned<cl_event> opened = retained(chain.last());
        journey->gate_ = create("clCreateUserEvent", driver.clCreateUserEvent, journey->context_->handle);
        chain.hold_until(journey->gate_.get());
        journey->gated_ = retained(chain.last());
        journey->close(chain);
        std::shared_future<void> done = journey->done_.get_future();
        Journey* pending = journey.release();
        if (driver.clSetEventCallback(opened.get(), CL_COMPLETE, on_opened, pending) != CL_SUCCESS) {
            pending->finish();
            refuse(CL_OUT_OF_RESOURCES, "the driver's clSetEventCallback failed");
        }
        return done;
    }

private:
    struct Leg {
        std::shared_ptr<SharedObject> object;
        Owned<cl_mem> memory;
        Staging staging;
    };

    [[nodiscard]] cl_int copy(const Gl& gl) const {
        cl_int status = CL_SUCCESS;
        for (const Leg& leg : legs_) {
            try {
                context_->bytes_copied += leg.object->route->copy(gl, leg.staging, direction_);
            } catch (const std::exception& error) {
                status = report(error);
            }
        }
        gl.Finish();
        return status;
    }

    /// Runs on a thread of the driver, which must not be kept waiting.
    static void on_opened(cl_event /*event*/, cl_int status, void* data) {
        auto* journey = static_cast<Journey*>(data);
        const bool posted = journey->context_->worker.post([journey, status](const Gl& gl) {
            if (status == CL_COMPLETE) std::ignore = journey->copy(gl);  // Its call has long returned.
            journey->finish();
        });
        if (!posted) journey->finish();
    }

    void finish() {
        const std::unique_ptr<Journey> self(this);
        done_.set_value();
        driver.clSetUserEventStatus(gate_.get(), CL_COMPLETE);
    }

    std::shared_ptr<Context> context_;
    Direction direction_;
    std::vector<Leg> legs_;
    Owned<cl_event> gate_;
    Owned<cl_event> gated_;  ///< If it fails early, PoCL frees it, and then uses it when the gate opens.
    std::promise<void> done_;
};

SharedObjects find_objects(const Context& context, std::span<const cl_mem> handles) {
    SharedObjects objects;
    for (cl_mem handle : handles) {
        auto object = Registry<SharedObject>::find(handle);
        if (!object) {
            ask<cl_context>(driver.clGetMemObjectInfo, handle,
                            CL_MEM_CONTEXT);  // Is it a memory object at all?
            refuse(CL_INVALID_GL_OBJECT, "a memory object was not created from a GL object");
        }
        if (object->context.get() != &context)
            refuse(CL_INVALID_CONTEXT, "a memory object is of another context");
        if (!contains(objects, object)) objects.push_back(std::move(object));
    }
    return objects;
}

void check_wait_list(const Context& context, Direction direction, cl_uint count, const cl_event* events) {
    if ((count == 0) != (events == nullptr))
        refuse(CL_INVALID_EVENT_WAIT_LIST, "the wait list and its length disagree");
    for (cl_event event : std::span(events, count)) {
        cl_context owner = nullptr;
        if (driver.clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof(cl_context), &owner, nullptr) !=
            CL_SUCCESS) {
            refuse(CL_INVALID_EVENT_WAIT_LIST, "the wait list holds something that is no event");
        }
        if (owner != context.handle) refuse(CL_INVALID_CONTEXT, "an event is of another context");
        if (direction == Direction::to_gl && is_fence_event(event)) {
            refuse(CL_INVALID_EVENT, "only an acquire can wait for a GL fence");
        }
    }
}

cl_int hand_over(Direction direction, cl_command_queue queue, cl_uint count, const cl_mem* handles,
                 cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
    const bool acquiring = direction == Direction::to_cl;
    const auto context =
        emulated_context(ask<cl_context>(driver.clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT));
    if (!context) {
        return (acquiring ? driver.clEnqueueAcquireGLObjects : driver.clEnqueueReleaseGLObjects)(
            queue, count, handles, wait_count, wait_list, event);
    }
    if ((count == 0) != (handles == nullptr))
        refuse(CL_INVALID_VALUE, "the object list and its length disagree");
    const SharedObjects objects = find_objects(*context, {handles, count});
    check_wait_list(*context, direction, wait_count, wait_list);
    if (count == 0 && event == nullptr) return CL_SUCCESS;

    // cl_khr_gl_event: the GL commands of this thread are in order with the acquire and the release.
    const bool implicit_sync = count != 0 && context->worker.caller_has_context();
    if (implicit_sync && acquiring) context->worker.finish_caller();
    // In an out-of-order queue, a program that uses no events relies on that order too.
    const bool unordered =
        (ask<cl_command_queue_properties>(driver.clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES) &
         CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
    CommandChain chain(queue, {wait_list, wait_count});
    if (unordered && wait_count == 0) chain.mark();

    auto journey = std::make_unique<Journey>(context, direction);
    journey->open(chain, objects);
    std::shared_future<void> done;
    if (implicit_sync && !context->user_events.any()) {
        journey->complete_now(chain);
    } else {
        done = Journey::complete_later(std::move(journey), chain);
    }
    if (unordered && acquiring && event == nullptr) {
        chain.enqueue("clEnqueueBarrierWithWaitList", driver.clEnqueueBarrierWithWaitList);
    }
    Owned<cl_event> last = event != nullptr ? retained(chain.last()) : nullptr;
    driver.clFlush(queue);
    if (implicit_sync && !acquiring) {
        if (done.valid()) {
            context->user_events.await(done);
        } else if (last) {
            std::ignore = chain.wait();  // The event tells of a failure.
        }
    }
    if (last) {
        *event = publish_event(std::move(last),
                               acquiring ? CL_COMMAND_ACQUIRE_GL_OBJECTS : CL_COMMAND_RELEASE_GL_OBJECTS,
                               chain.first() != chain.last() ? retained(chain.first()) : nullptr);
    }
    return CL_SUCCESS;
}

}  // namespace

cl_int hook::clEnqueueAcquireGLObjects(cl_command_queue queue, cl_uint count, const cl_mem* objects,
                                       cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
    return hand_over(Direction::to_cl, queue, count, objects, wait_count, wait_list, event);
}

cl_int hook::clEnqueueReleaseGLObjects(cl_command_queue queue, cl_uint count, const cl_mem* objects,
                                       cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
    return hand_over(Direction::to_gl, queue, count, objects, wait_count, wait_list, event);
}

}  // namespace clgl::layer
