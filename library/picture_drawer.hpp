// Draws a picture's texture, and leaves GL's state as it found it.
#pragma once

#include <clgl/shared.hpp>
#include <optional>

#include "gl_objects.hpp"

namespace clgl {

class PictureDrawer {
public:
    explicit PictureDrawer(const Gl& gl) : gl_(gl), reader_(gl), no_vertices_(gl) {}

    /// Into the viewport of the bound draw framebuffer.
    void draw(GLuint source, Size size, RowOrder rows);

private:
    void draw_triangle(GLuint source, RowOrder rows);

    const Gl& gl_;
    GlFramebuffer reader_;
    GlVertexArray no_vertices_;
    std::optional<GlProgram> triangle_;  ///< Built on first use.
};

}  // namespace clgl
