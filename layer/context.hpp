// An OpenCL context whose sharing the layer supplies.
#pragma once

#include <atomic>

#include "gl_properties.hpp"
#include "gl_worker.hpp"
#include "registry.hpp"
#include "user_events.hpp"

namespace clgl::layer {

struct Context {
    explicit Context(const GlProperties& given) : properties(given.given), worker(given.handles) {}

    cl_context handle = nullptr;
    std::vector<cl_device_id> devices;
    PropertyList properties;
    std::atomic<cl_ulong> bytes_copied = 0;
    UserEvents user_events;
    GlWorker worker;
};

/// Null where the driver shares for this context itself. Refuses with `code` where nobody does.
std::shared_ptr<Context> emulated_context(cl_context handle, cl_int code = CL_INVALID_CONTEXT);

}  // namespace clgl::layer
