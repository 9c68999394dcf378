#include "backdrop.hpp"

#include "gl_state.hpp"

namespace clgl {
namespace {

constexpr std::string_view backdrop_vertices = R"(#version 330
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";
constexpr std::string_view backdrop_pixels = R"(#version 330
out vec4 colour;
void main() {
    ivec2 square = ivec2(gl_FragCoord.xy) / 12;
    colour = vec4(vec3((square.x + square.y) % 2 == 0 ? 0.2 : 0.3), 1);
})";

bool has_transparency(const Pixels& picture) {
    for (std::size_t alpha = 3; alpha < picture.rgba.size(); alpha += 4) {
        if (picture.rgba[alpha] != 255) return true;
    }
    return false;
}

}  // namespace

void Backdrop::draw(const Stage& stage) {
    if (picture_ != stage.files().image) {
        picture_ = stage.files().image;
        has_transparency_ = picture_ && has_transparency(*picture_);
    }
    const std::string_view scene = stage.scene_info().name;
    if (!has_transparency_ || (scene != "filter" && scene != "kernel")) return;

    if (!program_) {
        program_.emplace(gl_, backdrop_vertices, backdrop_pixels);
        no_vertices_ = GlVertexArray(gl_);
    }
    const PlainDrawing plain(gl_, no_vertices_.name());
    const UsedProgram used(gl_, program_->name());
    // "Under": it shows through as far as what is there is transparent.
    gl_.Enable(GL_BLEND);
    gl_.BlendFuncSeparate(GL_ONE_MINUS_DST_ALPHA, GL_DST_ALPHA, GL_ONE, GL_ZERO);
    gl_.DrawArrays(GL_TRIANGLES, 0, 3);
    gl_.Disable(GL_BLEND);
}

}  // namespace clgl
