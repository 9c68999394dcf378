#include "events.hpp"

#include "copies.hpp"
#include "hooks.hpp"

namespace clgl::layer {
namespace {

/// Events have no destructor callback, so a record lives as long as the program's references.
struct EventRecord {
    cl_command_type command = CL_COMMAND_USER;
    Owned<cl_event> first;
    Outcome outcome;
    std::weak_ptr<Context> context;  ///< Of a user event.
    std::atomic<int> references = 1;
};

/// The driver's event completes even if the copy failed: PoCL 3.1 does not survive every failure that passes
/// through a queue, and Intel's CPU runtime does not pass one on.
cl_int corrected_status(cl_int status, const Outcome& outcome) {
    return status == CL_COMPLETE && outcome.valid() ? outcome.get() : status;
}

Outcome outcome_of(cl_event event) {
    const auto record = Registry<EventRecord>::find(event);
    return record ? record->outcome : Outcome();
}

/// A callback's thread may be the one that the driver needs to make progress.
thread_local int running_callbacks = 0;

struct EventCallback {
    void(CL_CALLBACK* function)(cl_event, cl_int, void*);
    void* user_data;
    Outcome outcome;

    static void CL_CALLBACK run(cl_event event, cl_int status, void* data) {
        const std::unique_ptr<EventCallback> self(static_cast<EventCallback*>(data));
        ++running_callbacks;
        self->function(event, corrected_status(status, self->outcome), self->user_data);
        --running_callbacks;
    }
};

}  // namespace

cl_event publish_event(Owned<cl_event> last, cl_command_type command, Owned<cl_event> first,
                       Outcome outcome) {
    const auto record = std::make_shared<EventRecord>();
    record->command = command;
    record->first = std::move(first);
    record->outcome = std::move(outcome);
    Registry<EventRecord>::add(last.get(), record);
    return last.release();
}

cl_int driver_status(cl_event event) {
    return ask<cl_int>(driver.clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

cl_event hook::clCreateEventFromGLsyncKHR(cl_context handle, cl_GLsync sync, cl_int* errcode_ret) {
    const auto context = emulated_context(handle);
    if (!context) return driver.clCreateEventFromGLsyncKHR(handle, sync, errcode_ret);
    context->worker.flush_caller();
    // The program may delete its sync object at once, so the wait enters the worker's command stream now.
    context->worker.call([&](const Gl& gl) {
        if (gl.IsSync(sync) == GL_FALSE)
            refuse(CL_INVALID_GL_OBJECT, "this is no sync object of the GL context, or it has been deleted");
        gl.WaitSync(sync, 0, GL_TIMEOUT_IGNORED);
    });
    // Not before: one that is never set makes NVIDIA hang in the release of its context.
    Owned<cl_event> event = create("clCreateUserEvent", driver.clCreateUserEvent, handle);
    const std::shared_ptr linked = retained(event.get());
    context->worker.post([linked](const Gl& gl) {
        gl.Finish();
        driver.clSetUserEventStatus(linked.get(), CL_COMPLETE);
    });
    return publish_event(std::move(event), CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR);
}

cl_event hook::clCreateUserEvent(cl_context handle, cl_int* errcode_ret) {
    cl_event event = driver.clCreateUserEvent(handle, errcode_ret);
    if (const auto context = Registry<Context>::find(handle); context && event != nullptr) {
        const auto record = std::make_shared<EventRecord>();
        record->context = context;
        Registry<EventRecord>::add(event, record);
        context->user_events.add(event);
    }
    return event;
}

cl_int hook::clSetUserEventStatus(cl_event event, cl_int status) {
    const auto record = Registry<EventRecord>::find(event);
    if (record && record->command == CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR)
        refuse(CL_INVALID_EVENT, "only GL completes the event of a GL fence");
    const auto context = record ? record->context.lock() : nullptr;
    if (!context) return driver.clSetUserEventStatus(event, status);
    const Owned<cl_event> kept = retained(event);  // A callback may release it.
    if (const cl_int result = driver.clSetUserEventStatus(event, status); result != CL_SUCCESS) return result;
    if (status != CL_COMPLETE) end_failed_copies();
    context->user_events.was_set(event, running_callbacks == 0);
    return CL_SUCCESS;
}

cl_int hook::clSetEventCallback(cl_event event, cl_int type,
                                void(CL_CALLBACK* function)(cl_event, cl_int, void*), void* user_data) {
    if (Registry<Context>::empty() || function == nullptr)
        return driver.clSetEventCallback(event, type, function, user_data);
    auto callback = std::make_unique<EventCallback>(EventCallback{function, user_data, outcome_of(event)});
    const cl_int status = driver.clSetEventCallback(event, type, EventCallback::run, callback.get());
    if (status == CL_SUCCESS) std::ignore = callback.release();
    return status;
}

cl_int hook::clWaitForEvents(cl_uint count, const cl_event* events) {
    if (const cl_int status = driver.clWaitForEvents(count, events); status != CL_SUCCESS) return status;
    if (!Registry<Context>::empty()) {
        // As in clFinish: the event may follow a release that had none.
        const auto context =
            Registry<Context>::find(ask<cl_context>(driver.clGetEventInfo, *events, CL_EVENT_CONTEXT));
        if (context) context->program.await_copies(context->worker);
    }
    const bool failed = std::ranges::any_of(std::span(events, count), [](cl_event event) {
        return corrected_status(CL_COMPLETE, outcome_of(event)) != CL_COMPLETE;
    });
    return failed ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUCCESS;
}

cl_int hook::clRetainEvent(cl_event event) {
    if (const auto record = Registry<EventRecord>::find(event)) ++record->references;
    return driver.clRetainEvent(event);
}

cl_int hook::clReleaseEvent(cl_event event) {
    if (const auto record = Registry<EventRecord>::find(event); record && --record->references == 0) {
        if (const auto context = record->context.lock()) context->user_events.abandon(event);
        Registry<EventRecord>::remove(event);
    }
    return driver.clReleaseEvent(event);
}

cl_int hook::clGetEventInfo(cl_event event, cl_event_info name, size_t size, void* value, size_t* size_ret) {
    const Reply reply{size, value, size_ret};
    if (const auto record = Registry<EventRecord>::find(event)) {
        if (name == CL_EVENT_COMMAND_TYPE) return reply.value(record->command);
        if (name == CL_EVENT_COMMAND_EXECUTION_STATUS)
            return reply.value(corrected_status(driver_status(event), record->outcome));
    }
    return driver.clGetEventInfo(event, name, size, value, size_ret);
}

cl_int hook::clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void* value,
                                     size_t* size_ret) {
    const cl_int status = driver.clGetEventProfilingInfo(event, name, size, value, size_ret);
    const auto record = Registry<EventRecord>::find(event);
    if (status != CL_SUCCESS || !record) return status;
    cl_event first = record->first ? record->first.get() : event;
    if (name != CL_PROFILING_COMMAND_END && name != CL_PROFILING_COMMAND_COMPLETE)
        return driver.clGetEventProfilingInfo(first, name, size, value, size_ret);
    // Either command may be a marker, for which NVIDIA can give times of 0.
    const auto time = [](cl_event of, cl_uint which) {
        return ask<cl_ulong>(driver.clGetEventProfilingInfo, of, which);
    };
    return Reply{size, value, size_ret}.value(
        std::max({time(event, name), time(first, name), time(first, CL_PROFILING_COMMAND_START)}));
}

}  // namespace clgl::layer
