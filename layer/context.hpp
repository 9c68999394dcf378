// An OpenCL context whose sharing the layer supplies.
#pragma once

#include <atomic>
#include <map>
#include <tuple>

#include "gl_properties.hpp"
#include "gl_worker.hpp"
#include "registry.hpp"
#include "user_events.hpp"

namespace clgl::layer {

struct Storage;

/// Tells GL's images and buffers apart: the target, the name and the level.
using StorageKey = std::tuple<GLenum, GLuint, GLint>;

struct Context {
    explicit Context(const GlProperties& given) : properties(given.given), worker(given.handles) {}

    cl_context handle = nullptr;
    std::vector<cl_device_id> devices;
    PropertyList properties;
    std::atomic<cl_ulong> bytes_copied = 0;
    UserEvents user_events;
    GlWorker worker;

    /// Guards what follows, and what changes in the context's shared objects.
    std::mutex mutex;
    std::map<StorageKey, std::weak_ptr<Storage>> storages;  ///< Those that the program has a handle for.
    std::uint64_t writes = 0;  ///< How many commands may have written to a shared object.
};

/// Null where the driver shares for this context itself. Refuses with `code` where nobody does.
std::shared_ptr<Context> emulated_context(cl_context handle, cl_int code = CL_INVALID_CONTEXT);
/// Null unless the layer shares for the queue's context.
std::shared_ptr<Context> context_of(cl_command_queue queue);

/// Refuses what is no memory object.
cl_context context_handle_of(cl_mem memory);

bool is_out_of_order(cl_command_queue queue);

}  // namespace clgl::layer
