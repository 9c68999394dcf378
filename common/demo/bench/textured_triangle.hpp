// How tutorials show a texture: one triangle that covers the viewport.
#pragma once

#include "gl_objects.hpp"
#include "gl_state.hpp"

namespace clgl {

class TexturedTriangle {
public:
    explicit TexturedTriangle(const Gl& gl)
        : gl_(gl), no_vertices_(gl), nearest_(gl), program_(gl, vertex_shader, fragment_shader) {
        // A sampler of its own, so that every texture is read in the same way.
        gl.SamplerParameteri(nearest_.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl.SamplerParameteri(nearest_.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }

    void draw(GLuint texture) const {
        const BoundTexture bound(gl_, GL_TEXTURE_2D, texture);
        const PlainDrawing plain(gl_, no_vertices_.name());
        const UsedProgram used(gl_, program_.name());
        gl_.BindSampler(0, nearest_.name());
        gl_.DrawArrays(GL_TRIANGLES, 0, 3);
        gl_.BindSampler(0, 0);
    }

private:
    static constexpr std::string_view vertex_shader = R"(#version 330
        out vec2 place;
        void main() {
            place = vec2(gl_VertexID == 1 ? 2 : 0, gl_VertexID == 2 ? 2 : 0);
            gl_Position = vec4(place * 2 - 1, 0, 1);
        })";
    static constexpr std::string_view fragment_shader = R"(#version 330
        uniform sampler2D picture;
        in vec2 place;
        out vec4 colour;
        void main() { colour = texture(picture, place); })";

    const Gl& gl_;
    GlVertexArray no_vertices_;
    GlObject<&Gl::GenSamplers, &Gl::DeleteSamplers> nearest_;
    GlProgram program_;
};

}  // namespace clgl
