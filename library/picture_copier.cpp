#include "picture_copier.hpp"

#include <fmt/core.h>

#include <clgl/error.hpp>

#include "gl_picture.hpp"
#include "gl_state.hpp"

namespace clgl {
namespace {

/// GL takes an offset into the bound buffer in the place of a pointer.
void* as_pointer(std::size_t offset) {
    return reinterpret_cast<void*>(offset);
}

BufferRows rows_of(GlBufferRange range, Size size) {
    return {range.name, range.offset / 4, static_cast<std::size_t>(row_stride(size.width))};
}

}  // namespace

PictureTarget PictureCopier::examine(GLuint texture, Size size) const {
    const auto refuse = [&](const std::string& reason) {
        throw Error(Fault::bad_input,
                    fmt::format("the picture cannot be copied to texture {}: {}", texture, reason));
    };
    if (!is_texture_of(gl_, GL_TEXTURE_2D, texture)) refuse("there is no GL_TEXTURE_2D of that name");
    const BoundTexture bound(gl_, GL_TEXTURE_2D, texture);
    const auto level_0 = [&](GLenum name) { return gl_.level_parameter(GL_TEXTURE_2D, 0, name); };
    const auto setting = [&](GLenum name) { return gl_.texture_parameter(GL_TEXTURE_2D, name); };

    const Size found{level_0(GL_TEXTURE_WIDTH), level_0(GL_TEXTURE_HEIGHT)};
    if (found != size) {
        refuse(fmt::format("its size is {}x{}, and the picture's is {}x{}", found.width, found.height,
                           size.width, size.height));
    }
    const GLint type = level_0(GL_TEXTURE_RED_TYPE);
    if (type == GL_NONE || type == GL_INT || type == GL_UNSIGNED_INT || level_0(GL_TEXTURE_COMPRESSED) != 0)
        refuse("it has an integer, depth or compressed format; use GL_RGBA8");

    const GLint filter = setting(GL_TEXTURE_MIN_FILTER);
    const bool needs_one_level =
        filter == GL_NEAREST || filter == GL_LINEAR || setting(GL_TEXTURE_MAX_LEVEL) == 0;
    const bool complete =
        setting(GL_TEXTURE_BASE_LEVEL) == 0 &&
        (needs_one_level || (gl_.ARB_texture_storage != 0 && setting(GL_TEXTURE_IMMUTABLE_FORMAT) != 0));
    return {texture, complete && level_0(GL_TEXTURE_INTERNAL_FORMAT) == GL_RGBA8};
}

void PictureCopier::unpack(GlBufferRange source, PictureTarget target, Size size) {
    if (target.takes_stores && shader_.copy(rows_of(source, size), TextureLevel{.name = target.name},
                                            extent_of(size), 4, ShaderCopier::Channels::swap_red_and_blue))
        return;
    const PixelTransfer transfer(gl_, PixelTransfer::Direction::unpack, source.name, row_stride(size.width));
    const BoundTexture bound(gl_, GL_TEXTURE_2D, target.name);
    gl_.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                      as_pointer(source.offset));
}

void PictureCopier::pack(GLuint source, GlBufferRange target, Size size) {
    if (shader_.copy(TextureLevel{.name = source}, rows_of(target, size), extent_of(size), 4,
                     ShaderCopier::Channels::swap_red_and_blue))
        return;
    const PixelTransfer transfer(gl_, PixelTransfer::Direction::pack, target.name, row_stride(size.width));
    const BoundTexture bound(gl_, GL_TEXTURE_2D, source);
    gl_.GetTexImage(GL_TEXTURE_2D, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, as_pointer(target.offset));
}

void PictureCopier::copy(GLuint source, PictureTarget target, Size size) {
    if (target.takes_stores &&
        shader_.copy(TextureLevel{.name = source}, TextureLevel{.name = target.name}, extent_of(size), 4))
        return;
    const BoundFramebuffer bound(gl_, GL_DRAW_FRAMEBUFFER, writer_.name());
    gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.name, 0);
    const bool complete = gl_.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (complete) blit_picture(gl_, reader_, source, size, {0, 0, size.width, size.height});
    gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    if (!complete) {
        throw Error(
            Fault::bad_input,
            fmt::format("the picture cannot be copied to texture {}: GL cannot render to it; use GL_RGBA8",
                        target.name));
    }
}

}  // namespace clgl
