#include "presenter.hpp"

#include <array>
#include <string>

#include "gl_state.hpp"

namespace clgl {
namespace {

constexpr Size copy_group{32, 8};
constexpr std::string_view copy_shader = R"(#version 420
#extension GL_ARB_compute_shader : require
layout(local_size_x = 32, local_size_y = 8) in;
layout(rgba8) uniform writeonly image2D target;
uniform ivec2 size;
vec4 fetch(ivec2 pixel);
void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, size))) imageStore(target, pixel, fetch(pixel));
})";
constexpr std::string_view fetch_from_buffer = R"(
uniform samplerBuffer source;
uniform int first, stride;
vec4 fetch(ivec2 pixel) { return texelFetch(source, first + pixel.y * stride + pixel.x).bgra; })";
constexpr std::string_view fetch_from_texture = R"(
uniform sampler2D source;
vec4 fetch(ivec2 pixel) { return texelFetch(source, pixel, 0); })";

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

/// GL takes an offset into the bound buffer in the place of a pointer.
void* as_pointer(std::size_t offset) {
    return reinterpret_cast<void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

/// Points a program's `source` at the active texture unit, whichever that is.
void sample_active_unit(const Gl& gl, const GlProgram& program) {
    gl.Uniform1i(program.uniform("source"), gl.integer(GL_ACTIVE_TEXTURE) - GL_TEXTURE0);
}

}  // namespace

Presenter::Presenter(const Gl& gl)
    : gl_(gl),
      // A compute shader runs on all of a GPU's cores. On a data-centre GPU, uploads, blits and
      // triangles share the few that can draw, and take five to ten times as long.
      computes_(!gl.is_software() && gl.DispatchCompute != nullptr && gl.BindImageTexture != nullptr),
      most_buffer_texels_(gl.integer(GL_MAX_TEXTURE_BUFFER_SIZE)),
      reader_(gl),
      writer_(gl),
      buffer_view_(gl),
      no_vertices_(gl) {}

void Presenter::unpack(GlBufferRange source, GLuint target, Size size) {
    const int stride = row_stride(size.width);
    const std::size_t first = source.offset / 4;
    if (computes_ && first + Size{stride, size.height}.pixels() <= most_buffer_texels_) {
        if (!from_buffer_) from_buffer_.emplace(gl_, std::string(copy_shader).append(fetch_from_buffer));
        const UsedProgram used(gl_, from_buffer_->name());
        const BoundTexture view(gl_, GL_TEXTURE_BUFFER, buffer_view_.name());
        gl_.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, source.name);
        gl_.Uniform1i(from_buffer_->uniform("first"), static_cast<GLint>(first));
        gl_.Uniform1i(from_buffer_->uniform("stride"), stride);
        compute_copy(*from_buffer_, target, size);
        gl_.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, 0);  // Or the view would keep a deleted buffer alive.
        return;
    }
    const PixelTransfer transfer(gl_, PixelTransfer::Direction::unpack, source.name, stride);
    const BoundTexture bound(gl_, GL_TEXTURE_2D, target);
    gl_.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                      as_pointer(source.offset));
}

void Presenter::pack(GLuint source, GlBufferRange target, Size size) {
    const PixelTransfer transfer(gl_, PixelTransfer::Direction::pack, target.name, row_stride(size.width));
    const BoundTexture bound(gl_, GL_TEXTURE_2D, source);
    gl_.GetTexImage(GL_TEXTURE_2D, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, as_pointer(target.offset));
}

void Presenter::copy_texture(GLuint source, GLuint target, Size size) {
    if (computes_) {
        if (!from_texture_) from_texture_.emplace(gl_, std::string(copy_shader).append(fetch_from_texture));
        const UsedProgram used(gl_, from_texture_->name());
        const BoundTexture bound(gl_, GL_TEXTURE_2D, source);
        compute_copy(*from_texture_, target, size);
        return;
    }
    const BoundFramebuffer bound(gl_, GL_DRAW_FRAMEBUFFER, writer_.name());
    gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
    blit(source, size, {0, 0, size.width, size.height});
    gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

void Presenter::draw(GLuint source, Size size, RowOrder rows) {
    // A blit is ten times as fast as a triangle on a software renderer, but cannot multisample.
    if (gl_.integer(GL_SAMPLE_BUFFERS) != 0) return draw_triangle(source, rows);
    std::array<GLint, 4> viewport{};
    gl_.GetIntegerv(GL_VIEWPORT, viewport.data());
    const auto [x, y, width, height] = viewport;
    blit(source, size,
         rows == RowOrder::top_first ? Corners{x, y, x + width, y + height}
                                     : Corners{x, y + height, x + width, y});
}

void Presenter::blit(GLuint source, Size size, Corners target) {
    const Disabled disabled(gl_, {GL_SCISSOR_TEST, GL_FRAMEBUFFER_SRGB, GL_RASTERIZER_DISCARD});
    const BoundFramebuffer bound(gl_, GL_READ_FRAMEBUFFER, reader_.name());
    gl_.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, source, 0);
    gl_.BlitFramebuffer(0, 0, size.width, size.height, target.x0, target.y0, target.x1, target.y1,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl_.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

void Presenter::draw_triangle(GLuint source, RowOrder rows) {
    if (!triangle_) triangle_.emplace(gl_, triangle_vertices, triangle_pixels);
    const PlainDrawing plain(gl_, no_vertices_.name());
    const UsedProgram used(gl_, triangle_->name());
    const BoundTexture bound(gl_, GL_TEXTURE_2D, source);
    sample_active_unit(gl_, *triangle_);
    // glClipControl can turn triangles upside down, which it does not do to a blit.
    const bool upside_down = gl_.VERSION_4_5 != 0 && gl_.integer(GL_CLIP_ORIGIN) == GL_UPPER_LEFT;
    gl_.Uniform1i(triangle_->uniform("flip"), (rows == RowOrder::bottom_first) != upside_down ? 1 : 0);
    gl_.DrawArrays(GL_TRIANGLES, 0, 3);
}

void Presenter::compute_copy(const GlProgram& program, GLuint target, Size size) {
    const BoundImage image(gl_, target);
    sample_active_unit(gl_, program);
    gl_.Uniform2i(program.uniform("size"), size.width, size.height);
    gl_.DispatchCompute((size.width + copy_group.width - 1) / copy_group.width,
                        (size.height + copy_group.height - 1) / copy_group.height, 1);
    gl_.MemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                      GL_TEXTURE_UPDATE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

}  // namespace clgl
