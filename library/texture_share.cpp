// Strategy `texture`: the kernel writes the very texture that GL draws.
#include <fmt/core.h>

#include "gl_objects.hpp"
#include "gl_state.hpp"
#include "khronos_memory.hpp"

namespace clgl {
namespace {

Problem why_no_texture(const Interop& interop) {
    if (interop.device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_FALSE)
        return {Reason::no_images, "the device has no images"};
    return {interop.info.reason, interop.info.refusal};
}

std::unique_ptr<SharedMemory> share_khronos_texture(Interop& interop, Size size) {
    require_image_size(interop, size);
    const Gl& gl = interop.gl;
    GlTexture texture(gl);
    const BoundTexture bound(gl, GL_TEXTURE_2D, texture.name());
    const BoundBuffer no_source(gl, GL_PIXEL_UNPACK_BUFFER, 0);
    // Only a complete texture can be shared: with one level, that takes a filter without mipmaps.
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    gl.Finish();  // The driver must have made the texture before OpenCL looks it up.

    // clCreateFromGLTexture. From here on the texture must not be re-specified.
    cl::ImageGL shared(interop.context, CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, texture.name());
    return std::make_unique<OwnKhronosMemory<GlTexture>>(interop, std::move(shared), std::move(texture));
}

}  // namespace

void require_image_size(const Interop& interop, Size size) {
    const std::size_t width = interop.device.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>();
    const std::size_t height = interop.device.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>();
    if (std::cmp_greater(size.width, width) || std::cmp_greater(size.height, height)) {
        throw Error(Fault::bad_input, fmt::format("{}x{} is beyond this device's images, which end at {}x{}; "
                                                  "choose a smaller size or another strategy",
                                                  size.width, size.height, width, height));
    }
}

const Strategy texture_strategy{
    .name = "texture",
    .summary = "the kernel writes the GL texture",
    .why_unavailable = why_no_texture,
    // Vertices cannot live in a texture.
    .share_buffer = [](Interop& interop,
                       std::size_t bytes) { return buffer_strategy.share_buffer(interop, bytes); },
    .share_texture = share_khronos_texture,
    .uses_gl_sharing = true,
};

}  // namespace clgl
