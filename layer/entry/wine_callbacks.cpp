#include "wine_callbacks.hpp"

#include <algorithm>
#include <list>
#include <mutex>
#include <thread>

namespace clgl::layer {
namespace {

cl_icd_dispatch wine{};

/// A thread waits for the event.
cl_int CL_API_CALL set_event_callback(cl_event event, cl_int stage,
                                      void(CL_CALLBACK* function)(cl_event, cl_int, void*), void* data) {
    const cl_int answer = wine.clSetEventCallback(event, stage, function, data);
    if (answer != CL_INVALID_OPERATION) return answer;
    if (const cl_int retained = wine.clRetainEvent(event); retained != CL_SUCCESS) return retained;
    std::thread([=] {
        cl_int status = CL_COMPLETE;
        wine.clWaitForEvents(1, &event);
        wine.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
        function(event, status < 0 ? status : stage, data);
        wine.clReleaseEvent(event);
    }).detach();
    return CL_SUCCESS;
}

/// It holds a reference to the object. When only such references are left, the object is done with.
struct Destructor {
    cl_mem memory;
    void(CL_CALLBACK* function)(cl_mem, void*);
    void* data;
};

std::mutex destructors_mutex;
std::list<Destructor> destructors;  ///< The newest first, which is the order to call them in.

std::list<Destructor> take_due_destructors() {
    const std::lock_guard lock(destructors_mutex);
    const auto is_due = [](const Destructor& entry) {
        cl_uint references = 0;
        wine.clGetMemObjectInfo(entry.memory, CL_MEM_REFERENCE_COUNT, sizeof references, &references,
                                nullptr);
        return references == std::ranges::count(destructors, entry.memory, &Destructor::memory);
    };
    std::list<Destructor> due;
    if (const auto found = std::ranges::find_if(destructors, is_due); found != destructors.end()) {
        cl_mem memory = found->memory;
        std::erase_if(destructors, [&](const Destructor& entry) {
            if (entry.memory == memory) due.push_back(entry);
            return entry.memory == memory;
        });
    }
    return due;
}

/// An object that a command still uses is left for the next release, of whichever object.
cl_int CL_API_CALL release_memory(cl_mem memory) {
    const cl_int answer = wine.clReleaseMemObject(memory);
    for (auto due = take_due_destructors(); !due.empty(); due = take_due_destructors()) {
        for (const Destructor& entry : due) {
            entry.function(entry.memory, entry.data);
            wine.clReleaseMemObject(entry.memory);
        }
    }
    return answer;
}

cl_int CL_API_CALL set_destructor(cl_mem memory, void(CL_CALLBACK* function)(cl_mem, void*), void* data) {
    const cl_int answer = wine.clSetMemObjectDestructorCallback(memory, function, data);
    if (answer != CL_INVALID_OPERATION) return answer;
    const std::lock_guard lock(destructors_mutex);
    const cl_int retained = wine.clRetainMemObject(memory);
    if (retained == CL_SUCCESS) destructors.push_front({memory, function, data});
    return retained;
}

}  // namespace

void supply_callbacks(cl_icd_dispatch& table) {
    wine = table;
    table.clSetEventCallback = set_event_callback;
    table.clSetMemObjectDestructorCallback = set_destructor;
    table.clReleaseMemObject = release_memory;
}

}  // namespace clgl::layer
