// Strategy `texture`: the kernel writes the very texture that GL draws.
//
// These are the standard cl_khr_gl_sharing calls, as you would ship them. They need a CL context that
// was created with the GL context's properties (CL_GL_CONTEXT_KHR and its display).
#include <fmt/core.h>

#include "cl_errors.hpp"
#include "gl_objects.hpp"
#include "gl_state.hpp"
#include "strategy.hpp"

namespace clgl {
namespace {

class KhronosTexture final : public SharedMemory {
public:
    KhronosTexture(Interop& interop, Size size) : interop_(interop), texture_(interop.gl) {
        const Gl& gl = interop.gl;
        const BoundTexture bound(gl, GL_TEXTURE_2D, texture_.name());
        const BoundBuffer no_source(gl, GL_PIXEL_UNPACK_BUFFER, 0);
        // Only a complete texture can be shared: with one level, that takes a filter without mipmaps.
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                      nullptr);
        gl.Finish();  // The driver must have made the texture before OpenCL looks it up.

        // clCreateFromGLTexture. From here on the texture must not be re-specified.
        image_ = {cl::ImageGL(interop.context, CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, texture_.name())};
    }

    cl_mem acquire(bool /*gl_wrote*/) override {
        // Keeps the host from running ahead of the frames in flight.
        if (released_() != nullptr) released_.wait();
        // GL must be done with the texture. cl_khr_gl_event makes the acquire see to that.
        if (!interop_.implicit_sync) interop_.gl.Finish();
        interop_.queue.enqueueAcquireGLObjects(&image_);
        return image_.front()();
    }

    void release(bool /*cl_wrote*/) override {
        interop_.queue.enqueueReleaseGLObjects(&image_, nullptr, &released_);
        interop_.queue.flush();
    }

    void wait() override {
        // The release must have completed. With cl_khr_gl_event, GL's next commands wait for it.
        if (!interop_.implicit_sync) released_.wait();
    }

    [[nodiscard]] GlBufferRange gl_object() const override { return {texture_.name()}; }

private:
    Interop& interop_;
    GlTexture texture_;
    std::vector<cl::Memory> image_;  // After texture_, so that it is released before the texture is deleted.
    cl::Event released_;
};

std::string texture_obstacle(const Interop& interop) {
    if (interop.device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_FALSE) return "the device has no images";
    return interop.info.refusal;
}

std::unique_ptr<SharedMemory> share_khronos_texture(Interop& interop, Size size) {
    const std::size_t width = interop.device.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>();
    const std::size_t height = interop.device.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>();
    if (std::cmp_greater(size.width, width) || std::cmp_greater(size.height, height)) {
        throw Error(Fault::bad_input, fmt::format("{}x{} is beyond this device's images, which end at {}x{}; "
                                                  "choose a smaller size or another strategy",
                                                  size.width, size.height, width, height));
    }
    return std::make_unique<KhronosTexture>(interop, size);
}

}  // namespace

const Strategy texture_strategy{
    .name = "texture",
    .summary = "the kernel writes the GL texture",
    .obstacle = texture_obstacle,
    // Vertices cannot live in a texture.
    .share_buffer = [](Interop& interop,
                       std::size_t bytes) { return buffer_strategy.share_buffer(interop, bytes); },
    .share_texture = share_khronos_texture,
    .uses_gl_sharing = true,
};

}  // namespace clgl
