// The OpenCL memory objects that the layer made from GL objects.
#pragma once

#include "context.hpp"
#include "transfer.hpp"

namespace clgl::layer {

struct SharedObject;

/// OpenCL's one copy of a GL buffer or image, however many memory objects the program has made from that.
struct Storage {
    Storage() = default;
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;
    ~Storage();

    std::shared_ptr<Context> context;
    GlName source;
    std::unique_ptr<Transfer> transfer;
    /// The first object made. Commands on any of the others are redirected to it.
    cl_mem memory = nullptr;
    cl_mem_flags flags = 0;
    /// The error of the last copy from GL. After one, nothing may be copied back.
    std::atomic<cl_int> status = CL_SUCCESS;

    /// How many of its copies the worker has yet to make.
    std::atomic<int> pending_copies = 0;

    std::vector<SharedObject*> objects;  ///< Those that the program still holds.
    /// Commands on it that a later acquire or release would not follow by its queue's order alone.
    std::vector<Owned<cl_event>> unordered;

    void add_unordered(cl_event command);
};

/// What one clCreateFromGL* call returned. It is on record while the program has a reference to that.
struct SharedObject {
    std::shared_ptr<Storage> storage;
    Owned<cl_mem> first;  ///< Keeps the storage's memory alive, unless that is this very object.
    cl_mem_flags flags = 0;
    GlName source;
    cl_gl_object_type kind = CL_GL_OBJECT_BUFFER;

    // These follow the order in which the program enqueues.
    int references = 1;
    bool acquired = false;
    bool written = false;     ///< By a command since the acquire.
    int unacquired_maps = 0;  ///< The layer acquired it for these, and releases it after the last.

    [[nodiscard]] bool writable() const { return flags != CL_MEM_READ_ONLY; }
    [[nodiscard]] bool is_texture() const {
        return kind != CL_GL_OBJECT_BUFFER && kind != CL_GL_OBJECT_RENDERBUFFER;
    }
    /// For the log: "GL texture 3".
    [[nodiscard]] std::string describe() const;
};

using SharedObjects = std::vector<std::shared_ptr<SharedObject>>;

/// A reference that counts as one of the program's.
struct ReleaseCounted {
    void operator()(cl_mem memory) const;
};
using CountedMemory = std::unique_ptr<std::remove_pointer_t<cl_mem>, ReleaseCounted>;

/// The shared object that `memory` is, or is a sub-buffer or an image of. Any value may be passed.
std::shared_ptr<SharedObject> underlying_object(cl_mem memory);
/// What the driver is given in place of `memory`.
cl_mem redirected(cl_mem memory);

}  // namespace clgl::layer
