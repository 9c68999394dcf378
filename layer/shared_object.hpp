// An OpenCL memory object that the layer made from a GL object.
#pragma once

#include "route.hpp"

namespace clgl::layer {

struct SharedObject {
    SharedObject() = default;
    SharedObject(const SharedObject&) = delete;
    SharedObject& operator=(const SharedObject&) = delete;
    ~SharedObject();

    std::shared_ptr<Context> context;
    std::unique_ptr<Route> route;
    cl_mem_flags flags = 0;
    GLuint name = 0;
    GLenum target = 0;  ///< 0 unless it is a texture.
    GLint level = 0;
    // Both follow the order in which the program enqueues.
    std::atomic<bool> acquired = false;
    std::atomic<bool> written_by_host = false;
};

/// Access flags bind only kernels: a copy, fill or write command may change a read-only object.
void note_host_write(cl_mem memory);

}  // namespace clgl::layer
