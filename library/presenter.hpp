// Moves pictures between GL's buffers, textures and framebuffers, by whatever is quickest on this
// renderer, and leaves GL's state as it found it.
#pragma once

#include <clgl/shared.hpp>
#include <optional>

#include "gl_objects.hpp"

namespace clgl {

class Presenter {
public:
    explicit Presenter(const Gl& gl);

    /// From a buffer laid out as Storage::buffer into a texture.
    void unpack(GlBufferRange source, GLuint target, Size size);
    /// The reverse.
    void pack(GLuint source, GlBufferRange target, Size size);
    void copy_texture(GLuint source, GLuint target, Size size);
    /// Into the viewport of the bound draw framebuffer.
    void draw(GLuint source, Size size, RowOrder rows);

private:
    struct Corners {
        GLint x0, y0, x1, y1;
    };
    void blit(GLuint source, Size size, Corners target);
    void draw_triangle(GLuint source, RowOrder rows);
    void compute_copy(const GlProgram& program, GLuint target, Size size);

    const Gl& gl_;
    bool computes_;
    std::size_t most_buffer_texels_;
    GlFramebuffer reader_;
    GlFramebuffer writer_;
    GlTexture buffer_view_;
    GlVertexArray no_vertices_;
    // Built on first use.
    std::optional<GlProgram> from_buffer_;
    std::optional<GlProgram> from_texture_;
    std::optional<GlProgram> triangle_;
};

}  // namespace clgl
