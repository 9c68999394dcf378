#include "handover.hpp"

#include <unordered_set>

#include "copies.hpp"
#include "device_match.hpp"
#include "events.hpp"
#include "hooks.hpp"
#include "log.hpp"

namespace clgl::layer {
namespace {

/// Even a write-only object comes from GL, since what no kernel writes must survive. But a second acquire of
/// the same storage must not undo the kernels' work.
bool mark_acquired(SharedObject& object) {
    const auto has_changes = [](const SharedObject* each) {
        return each->acquired && (each->writable() || each->written);
    };
    const bool copies = !has_changes(&object) && std::ranges::none_of(object.storage->objects, has_changes);
    if (object.acquired) {
        log(object.describe() + " is acquired twice; GL sees nothing until clEnqueueReleaseGLObjects");
    } else {
        object.acquired = true;
        object.written = false;
    }
    return copies;
}

/// GL may keep two objects in one memory, as it does for a texture view, so one that no command wrote must
/// not be copied back. That is known only of a program whose commands do pass through the layer.
bool mark_released(SharedObject& object) {
    if (!std::exchange(object.acquired, false)) {
        log(object.describe() + " is released, but was not acquired");
        return false;
    }
    object.unacquired_maps = 0;
    const bool sees_all_writes = object.storage->context->writes_seen && !commands_may_be_unseen;
    return std::exchange(object.written, false) || (object.writable() && !sees_all_writes);
}

struct Plan {
    Copies copies;
    std::vector<Owned<cl_event>> earlier_commands;  ///< On the same objects, and unfinished.
};

Plan make_plan(Direction direction, const std::shared_ptr<Context>& context, const SharedObjects& objects) {
    Plan plan{{context, direction, {}}, {}};
    std::unordered_set<const void*> planned;
    const std::lock_guard lock(context->mutex);
    for (const auto& object : objects) {
        const bool copies = direction == Direction::to_cl ? mark_acquired(*object) : mark_released(*object);
        if (copies && planned.insert(object->storage.get()).second)
            plan.copies.storages.push_back(object->storage);
        for (const Owned<cl_event>& command : object->storage->unordered) {
            if (planned.insert(command.get()).second && driver_status(command.get()) > CL_COMPLETE)
                plan.earlier_commands.push_back(retained(command.get()));
        }
    }
    return plan;
}

Owned<cl_event> completed_event(cl_context context) {
    Owned<cl_event> event = create("clCreateUserEvent", driver.clCreateUserEvent, context);
    check(driver.clSetUserEventStatus(event.get(), CL_COMPLETE), "clSetUserEventStatus");
    return event;
}

Owned<cl_event> marker_after_all(cl_command_queue queue) {
    CommandChain chain(queue, {});
    return retained(chain.last());
}

/// On NVIDIA, a command that waits for a user event holds back all later ones, in any kind of queue.
bool can_pass_commands(cl_command_queue queue) {
    return !is_nvidia(ask<cl_device_id>(driver.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE));
}

SharedObjects find_objects(const Context& context, cl_uint count, const cl_mem* handles) {
    if ((count == 0) != (handles == nullptr))
        refuse(CL_INVALID_VALUE, "the object list and its length disagree");
    SharedObjects objects;
    std::unordered_set<cl_mem> seen;
    for (cl_mem handle : std::span(handles, count)) {
        auto object = Registry<SharedObject>::find(handle);
        if ((object ? object->storage->context->handle : context_handle_of(handle)) != context.handle)
            refuse(CL_INVALID_CONTEXT, "a memory object is of another context than the queue");
        if (!object) {
            refuse(CL_INVALID_GL_OBJECT,
                   underlying_object(handle)
                       ? "a memory object is only a part of a shared one; name that instead"
                       : "a memory object was not created from a GL object");
        }
        if (seen.insert(handle).second) objects.push_back(std::move(object));
    }
    return objects;
}

void check_wait_list(const Context& context, cl_uint count, const cl_event* events) {
    if ((count == 0) != (events == nullptr))
        refuse(CL_INVALID_EVENT_WAIT_LIST, "the wait list and its length disagree");
    for (cl_event event : std::span(events, count)) {
        cl_context owner = nullptr;
        if (driver.clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof(cl_context), &owner, nullptr) != CL_SUCCESS)
            refuse(CL_INVALID_EVENT_WAIT_LIST, "the wait list holds something that is no event");
        if (owner != context.handle)
            refuse(CL_INVALID_CONTEXT, "an event is of another context than the queue");
        // On PoCL a command behind it would never end.
        if (driver_status(event) < CL_COMPLETE)
            refuse(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "an event of the wait list has failed");
    }
}

cl_int enqueue_handover(Direction direction, cl_command_queue queue, cl_uint count, const cl_mem* handles,
                        cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
    cl_context owner = owner_of(queue);
    if (owner == nullptr) refuse(CL_INVALID_COMMAND_QUEUE, "the command queue is null or invalid");
    const auto context = emulated_context(owner);
    if (!context) {
        return (direction == Direction::to_cl
                    ? driver.clEnqueueAcquireGLObjects
                    : driver.clEnqueueReleaseGLObjects)(queue, count, handles, wait_count, wait_list, event);
    }
    const SharedObjects objects = find_objects(*context, count, handles);
    check_wait_list(*context, wait_count, wait_list);
    if (count != 0 || wait_count != 0 || event != nullptr)
        hand_over(direction, context, queue, objects, {wait_list, wait_count}, event);
    return CL_SUCCESS;
}

}  // namespace

void hand_over(Direction direction, const std::shared_ptr<Context>& context, cl_command_queue queue,
               const SharedObjects& objects, std::span<const cl_event> wait_list, cl_event* event) {
    const bool acquiring = direction == Direction::to_cl;
    Plan plan = make_plan(direction, context, objects);

    std::vector<cl_event> awaited(wait_list.begin(), wait_list.end());
    for (const Owned<cl_event>& command : plan.earlier_commands) awaited.push_back(command.get());

    // In an out-of-order queue, a program that uses no events relies on the order of its calls. It gets that,
    // unless some command waits for a user event that has nothing to do with these objects. That one has to
    // be passed with barriers, because on PoCL 3.1 every marker waits for all before it.
    const bool in_order = !is_out_of_order(queue);
    const bool held_back = !in_order && context->user_events.hold_back(queue) && can_pass_commands(queue);
    const bool passes =
        held_back && !UserEvents::Dependencies(context->user_events, queue, awaited, {}).any();
    const bool ends_in_barrier = !in_order && acquiring && event == nullptr;
    UserEvents::Dependencies dependencies(
        context->user_events, queue, awaited,
        {.after_earlier = !in_order && !passes, .before_later = in_order || ends_in_barrier});
    Owned<cl_event> start;
    if (!in_order && wait_list.empty()) {
        start = passes ? completed_event(context->handle) : marker_after_all(queue);
        awaited.push_back(start.get());
    }
    const EnqueueWait wait =
        passes ? driver.clEnqueueBarrierWithWaitList : driver.clEnqueueMarkerWithWaitList;
    CommandChain chain(queue, awaited);
    if (passes) chain.enqueue("clEnqueueBarrierWithWaitList", wait);

    // cl_khr_gl_event: the GL commands of this thread are in order with the acquire and the release.
    const bool on_gl_thread = !objects.empty() && context->worker.caller_has_context();
    Outcome outcome;
    try {
        if (on_gl_thread && !dependencies.any()) {
            copy_now(plan.copies, chain);
        } else {
            outcome = copy_later(std::move(plan.copies), chain, wait, event == nullptr);
        }
    } catch (const Error&) {
        const std::lock_guard lock(context->mutex);
        for (const auto& object : objects) object->acquired = false;
        throw;
    }
    if (ends_in_barrier) chain.enqueue("clEnqueueBarrierWithWaitList", driver.clEnqueueBarrierWithWaitList);
    cl_event last = event != nullptr || chain.first() != nullptr ? chain.last() : nullptr;
    dependencies.enqueued(last);
    if (last != nullptr) {
        const std::lock_guard lock(context->mutex);
        for (const auto& object : objects) object->storage->add_unordered(last);
    }
    driver.clFlush(queue);

    if (on_gl_thread && !acquiring) {
        if (outcome.valid()) {
            dependencies.await(outcome);
        } else if (event != nullptr) {
            std::ignore = chain.wait();  // The event tells of a failure.
            context->program.await_copies(context->worker);
        }
    }
    if (event != nullptr) {
        *event = publish_event(retained(last),
                               acquiring ? CL_COMMAND_ACQUIRE_GL_OBJECTS : CL_COMMAND_RELEASE_GL_OBJECTS,
                               chain.first() != last ? retained(chain.first()) : nullptr, outcome);
    }
}

/// A program that has waited for its release may use the result in any GL context.
cl_int hook::clFinish(cl_command_queue queue) {
    const cl_int status = driver.clFinish(queue);
    if (const auto context = context_of(queue)) context->program.await_copies(context->worker);
    return status;
}

cl_int hook::clEnqueueAcquireGLObjects(cl_command_queue queue, cl_uint count, const cl_mem* objects,
                                       cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
    return enqueue_handover(Direction::to_cl, queue, count, objects, wait_count, wait_list, event);
}

cl_int hook::clEnqueueReleaseGLObjects(cl_command_queue queue, cl_uint count, const cl_mem* objects,
                                       cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
    return enqueue_handover(Direction::to_gl, queue, count, objects, wait_count, wait_list, event);
}

}  // namespace clgl::layer
