// Memory that only OpenCL uses, and so needs no sharing.
#pragma once

#include "cl_api.hpp"
#include "scene.hpp"

namespace clgl {

/// With a copy of `contents`, if given.
cl::Buffer device_buffer(const Session& session, std::size_t bytes, const void* contents = nullptr);

/// The user's --image, or else the default picture, as RGBA bytes.
struct InputPicture {
    explicit InputPicture(const SceneSetup& setup);

    Size size;
    cl::Buffer rgba;
};

/// A picture on its way between kernels: an OutPlane or InPlane of kernels/planes.h.
class Plane {
public:
    explicit Plane(const Session& session) : session_(session) {}

    /// A new size drops the contents.
    cl_mem sized(Size size);

private:
    const Session& session_;
    Size size_;
    cl::Buffer buffer_;
};

}  // namespace clgl
