#include "picture_drawer.hpp"

#include <array>

#include "gl_picture.hpp"
#include "gl_state.hpp"

namespace clgl {
namespace {

constexpr std::string_view triangle_vertices = R"(#version 330
uniform bool flip;
out vec2 place;
void main() {
    place = vec2(gl_VertexID == 1 ? 2 : 0, gl_VertexID == 2 ? 2 : 0);
    gl_Position = vec4(place * 2 - 1, 0, 1);
    if (flip) place.y = 1 - place.y;
})";
constexpr std::string_view triangle_pixels = R"(#version 330
uniform sampler2D source;
in vec2 place;
out vec4 colour;
void main() { colour = texelFetch(source, ivec2(place * textureSize(source, 0)), 0); })";

}  // namespace

void PictureDrawer::draw(GLuint source, Size size, RowOrder rows) {
    // A blit is ten times as fast as a triangle on a software renderer, but cannot multisample.
    if (gl_.integer(GL_SAMPLE_BUFFERS) != 0) return draw_triangle(source, rows);
    std::array<GLint, 4> viewport{};
    gl_.GetIntegerv(GL_VIEWPORT, viewport.data());
    const auto [x, y, width, height] = viewport;
    blit_picture(gl_, reader_, source, size,
                 rows == RowOrder::top_first ? Corners{x, y, x + width, y + height}
                                             : Corners{x, y + height, x + width, y});
}

void PictureDrawer::draw_triangle(GLuint source, RowOrder rows) {
    if (!triangle_) triangle_.emplace(gl_, triangle_vertices, triangle_pixels);
    const PlainDrawing plain(gl_, no_vertices_.name());
    const UsedProgram used(gl_, triangle_->name());
    const BoundTexture bound(gl_, GL_TEXTURE_2D, source);
    gl_.Uniform1i(triangle_->uniform("source"), gl_.integer(GL_ACTIVE_TEXTURE) - GL_TEXTURE0);
    // glClipControl can turn triangles upside down, which it does not do to a blit.
    const bool upside_down = gl_.VERSION_4_5 != 0 && gl_.integer(GL_CLIP_ORIGIN) == GL_UPPER_LEFT;
    gl_.Uniform1i(triangle_->uniform("flip"), (rows == RowOrder::bottom_first) != upside_down ? 1 : 0);
    gl_.DrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace clgl
