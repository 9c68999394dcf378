#include "gl_picture.hpp"

#include <fmt/core.h>

#include <clgl/error.hpp>

#include "gl_state.hpp"

namespace clgl {

void check_picture_size(const Gl& gl, Size size) {
    const int limit = gl.integer(GL_MAX_TEXTURE_SIZE);
    if (size.empty() || size.width > limit || size.height > limit) {
        throw Error(Fault::bad_input,
                    fmt::format("{}x{} is not a size that {} can show; each side must be 1 to {}", size.width,
                                size.height, gl.renderer(), limit));
    }
}

GlTexture make_picture_texture(const Gl& gl, Size size) {
    check_picture_size(gl, size);
    GlTexture texture(gl);
    const BoundTexture bound(gl, GL_TEXTURE_2D, texture.name());
    const BoundBuffer no_source(gl, GL_PIXEL_UNPACK_BUFFER, 0);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    // Given an unsized format, Mesa stores BGRA, as a window does: uploads and blits become memcpy.
    const GLint format = gl.is_software() ? GL_RGBA : GL_RGBA8;
    gl.TexImage2D(GL_TEXTURE_2D, 0, format, size.width, size.height, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                  nullptr);

    GLint width = 0;
    gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    if (width != size.width) {
        throw Error(Fault::bad_input,
                    fmt::format("glTexImage2D could not allocate {}x{} on {}; choose a smaller size",
                                size.width, size.height, gl.renderer()));
    }
    return texture;
}

void blit_picture(const Gl& gl, const GlFramebuffer& reader, GLuint source, Size size, Corners target) {
    const Disabled disabled(gl, {GL_SCISSOR_TEST, GL_FRAMEBUFFER_SRGB, GL_RASTERIZER_DISCARD});
    const BoundFramebuffer bound(gl, GL_READ_FRAMEBUFFER, reader.name());
    gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, source, 0);
    gl.BlitFramebuffer(0, 0, size.width, size.height, target.x0, target.y0, target.x1, target.y1,
                       GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

}  // namespace clgl
