// A GL object that the driver shares through cl_khr_gl_sharing. These are the standard calls, as you would
// ship them. They need a CL context that was created with the GL context's properties.
#pragma once

#include <span>

#include "strategy.hpp"

namespace clgl {

class KhronosMemory : public SharedMemory {
public:
    /// `shared` comes from one of the clCreateFromGL* functions, for the GL object `name`.
    KhronosMemory(Interop& interop, cl::Memory shared, GLuint name)
        : interop_(interop), shared_(std::move(shared)), name_(name) {}

    cl_mem acquire(Batch& batch, bool gl_wrote) override;
    void release(Batch& batch, bool cl_wrote) override;
    void wait() override;
    [[nodiscard]] GlBufferRange gl_object() const override { return {name_}; }

    static void acquire_together(Interop& interop, std::span<KhronosMemory* const> all);
    static void release_together(Interop& interop, std::span<KhronosMemory* const> all);

private:
    static std::vector<cl::Memory> handles(std::span<KhronosMemory* const> all);

    Interop& interop_;
    cl::Memory shared_;
    GLuint name_;
    cl::Event released_;
    bool gl_waits_by_itself_ = false;
};

/// The same for a GL object of our own. Its base comes first, so it is deleted after its CL object is
/// released.
template <typename GlOwner>
class OwnKhronosMemory final : GlOwner, public KhronosMemory {
public:
    OwnKhronosMemory(Interop& interop, cl::Memory shared, GlOwner object)
        : GlOwner(std::move(object)), KhronosMemory(interop, std::move(shared), GlOwner::name()) {}
};

}  // namespace clgl
