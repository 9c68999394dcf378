// Textures that hold one 8-bit RGBA picture.
#pragma once

#include <clgl/size.hpp>

#include "shader_copier.hpp"

namespace clgl {

inline Extent extent_of(Size size) {
    return {static_cast<std::size_t>(size.width), static_cast<std::size_t>(size.height), 1};
}

/// Throws Fault::bad_input for an empty size, or one beyond GL's limit.
void check_picture_size(const Gl& gl, Size size);

/// Complete, with one level, in the layout that this renderer copies fastest.
GlTexture make_picture_texture(const Gl& gl, Size size);

struct Corners {
    GLint x0, y0, x1, y1;
};

/// Stretches a texture over part of the bound draw framebuffer. `reader` is a framebuffer to attach it to.
void blit_picture(const Gl& gl, const GlFramebuffer& reader, GLuint source, Size size, Corners target);

}  // namespace clgl
