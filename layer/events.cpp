#include "events.hpp"

#include "hooks.hpp"

namespace clgl::layer {
namespace {

/// Events have no destructor callback, so a record lives as long as the program's references.
struct EventRecord {
    cl_command_type command = CL_COMMAND_USER;
    Owned<cl_event> first;
    std::weak_ptr<Context> context;  ///< Of a user event.
    std::atomic<int> references = 1;
};

}  // namespace

cl_event publish_event(Owned<cl_event> last, cl_command_type command, Owned<cl_event> first) {
    const auto record = std::make_shared<EventRecord>();
    record->command = command;
    record->first = std::move(first);
    Registry<EventRecord>::add(last.get(), record);
    return last.release();
}

bool is_fence_event(cl_event event) {
    const auto record = Registry<EventRecord>::find(event);
    return record && record->command == CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR;
}

cl_event hook::clCreateEventFromGLsyncKHR(cl_context handle, cl_GLsync sync, cl_int* errcode_ret) {
    const auto context = emulated_context(handle);
    if (!context) return driver.clCreateEventFromGLsyncKHR(handle, sync, errcode_ret);
    Owned<cl_event> event = create("clCreateUserEvent", driver.clCreateUserEvent, handle);
    context->worker.flush_caller();
    // The program may delete its sync object at once, so the wait enters the worker's command stream now.
    context->worker.call([&](const Gl& gl) {
        if (gl.IsSync(sync) == GL_FALSE)
            refuse(CL_INVALID_GL_OBJECT, "there is no GL sync object of that name");
        gl.WaitSync(sync, 0, GL_TIMEOUT_IGNORED);
    });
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
    if (is_fence_event(event)) return CL_INVALID_EVENT;
    const auto record = Registry<EventRecord>::find(event);
    const cl_int result = driver.clSetUserEventStatus(event, status);
    if (const auto context = record ? record->context.lock() : nullptr; context && result == CL_SUCCESS) {
        context->user_events.remove(event);
        if (status == CL_COMPLETE) context->user_events.resume();
    }
    return result;
}

cl_int hook::clRetainEvent(cl_event event) {
    if (const auto record = Registry<EventRecord>::find(event)) ++record->references;
    return driver.clRetainEvent(event);
}

cl_int hook::clReleaseEvent(cl_event event) {
    if (const auto record = Registry<EventRecord>::find(event); record && --record->references == 0) {
        if (const auto context = record->context.lock()) context->user_events.remove(event);
        Registry<EventRecord>::remove(event);
    }
    return driver.clReleaseEvent(event);
}

cl_int hook::clGetEventInfo(cl_event event, cl_event_info name, size_t size, void* value, size_t* size_ret) {
    if (const auto record = name == CL_EVENT_COMMAND_TYPE ? Registry<EventRecord>::find(event) : nullptr) {
        return Reply{size, value, size_ret}.value(record->command);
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
