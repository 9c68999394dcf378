// The framebuffer that a scene draws into: a window's, or an offscreen one.
#pragma once

#include <clgl/shared.hpp>

#include "gl_api.hpp"

namespace clgl {

struct Canvas {
    const Gl& gl;
    Size size;
    GLuint framebuffer = 0;
    /// The colour attachment of an offscreen framebuffer; 0 in a window.
    GLuint texture = 0;

    /// An offscreen canvas keeps its top row first, like a picture, so that nothing needs flipping.
    [[nodiscard]] RowOrder rows() const {
        return texture != 0 ? RowOrder::top_first : RowOrder::bottom_first;
    }
    /// Multiply clip-space y by this to draw geometry upright.
    [[nodiscard]] float up() const { return rows() == RowOrder::top_first ? -1.0F : 1.0F; }

    /// Makes it the draw framebuffer, with a viewport that covers it.
    void bind() const;
    /// Covers it with the picture, stretched if the sizes differ.
    void show(SharedPicture& picture) const;
};

}  // namespace clgl
