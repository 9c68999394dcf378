#include "overlay_picture.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <set>

#include "gl_picture.hpp"
#include "gl_state.hpp"

namespace clgl {
namespace {

constexpr std::string_view blend_vertices = R"(#version 330
layout(location = 0) in vec2 corner;
out vec2 place;
void main() {
    place = corner;
    gl_Position = vec4(corner * 2 - 1, 0, 1);
})";
constexpr std::string_view blend_pixels = R"(#version 330
uniform sampler2D picture;
in vec2 place;
out vec4 colour;
void main() { colour = texture(picture, place); })";

/// The pixels that one ImGui window can touch.
Region bounds(const ImDrawList& list, float scale, Size size) {
    ImVec2 low{FLT_MAX, FLT_MAX};
    ImVec2 high{-FLT_MAX, -FLT_MAX};
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const ImVec4 clip = command.ClipRect;
        for (unsigned i = 0; i < command.ElemCount; ++i) {
            const ImVec2 place =
                list.VtxBuffer.Data[command.VtxOffset + list.IdxBuffer.Data[command.IdxOffset + i]].pos;
            low = {std::min(low.x, std::max(place.x, clip.x)), std::min(low.y, std::max(place.y, clip.y))};
            high = {std::max(high.x, std::min(place.x, clip.z)), std::max(high.y, std::min(place.y, clip.w))};
        }
    }
    const auto within = [](float pixels, int limit) {
        return static_cast<int>(std::clamp(pixels, 0.0F, static_cast<float>(limit)));
    };
    return {within(low.x * scale, size.width), within(low.y * scale, size.height),
            within(std::ceil(high.x * scale), size.width), within(std::ceil(high.y * scale), size.height)};
}

/// The same area, cut into horizontal bands in which nothing overlaps.
std::vector<Region> disjoint(std::vector<Region> regions) {
    std::ranges::sort(regions, {}, &Region::left);
    std::set<int> edges;
    for (const Region& region : regions) edges.insert({region.top, region.bottom});

    std::vector<Region> pieces;
    for (int top = 0; const int bottom : edges) {
        for (int reached = 0; const Region& region : regions) {
            const int left = std::max(region.left, reached);
            if (top == bottom || region.top > top || region.bottom < bottom || left >= region.right) continue;
            pieces.push_back({left, top, region.right, bottom});
            reached = region.right;
        }
        top = bottom;
    }
    return pieces;
}

}  // namespace

OverlayPicture::OverlayPicture(const Gl& gl)
    : gl_(gl), framebuffer_(gl), program_(gl, blend_vertices, blend_pixels), corners_(gl), vertices_(gl) {
    gl.BindVertexArray(vertices_.name());
    gl.BindBuffer(GL_ARRAY_BUFFER, corners_.name());
    gl.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    gl.EnableVertexAttribArray(0);
    gl.BindBuffer(GL_ARRAY_BUFFER, 0);
    gl.BindVertexArray(0);
}

void OverlayPicture::update(ImDrawData& drawing, Size size, bool /*afresh*/) {
    const BoundFramebuffer target(gl_, GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    if (std::exchange(size_, size) != size) {
        texture_ = make_picture_texture(gl_, size);
        const BoundTexture bound(gl_, GL_TEXTURE_2D, texture_.name());
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            gl_.TexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
        for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
            gl_.TexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
        gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(),
                                 0);
    }

    std::vector<Region> windows;
    for (int i = 0; i < drawing.CmdListsCount; ++i)
        windows.push_back(bounds(*drawing.CmdLists[i], drawing.FramebufferScale.x, size));
    regions_ = disjoint(std::move(windows));

    constexpr std::array<float, 4> clear{};
    gl_.ClearBufferfv(GL_COLOR, 0, clear.data());
    ImGui_ImplOpenGL3_RenderDrawData(&drawing);

    std::vector<float> corners;
    for (const auto [left, top, right, bottom] : regions_) {
        for (const auto& [x, y] : {std::pair{left, top},
                                   {right, top},
                                   {left, bottom},
                                   {left, bottom},
                                   {right, top},
                                   {right, bottom}}) {
            corners.push_back(static_cast<float>(x) / static_cast<float>(size.width));
            corners.push_back(1 - static_cast<float>(y) / static_cast<float>(size.height));
        }
    }
    const BoundBuffer bound(gl_, GL_COPY_WRITE_BUFFER, corners_.name());
    gl_.BufferData(GL_COPY_WRITE_BUFFER, std::ssize(corners) * GLsizeiptr{sizeof(float)}, corners.data(),
                   GL_DYNAMIC_DRAW);
}

void OverlayPicture::blend() const {
    const PlainDrawing plain(gl_, vertices_.name());
    const UsedProgram used(gl_, program_.name());
    const BoundTexture bound(gl_, GL_TEXTURE_2D, texture_.name());
    gl_.Enable(GL_BLEND);
    gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl_.DrawArrays(GL_TRIANGLES, 0, 6 * static_cast<GLsizei>(regions_.size()));
    gl_.Disable(GL_BLEND);
}

bool OverlayPicture::covers(float x, float y) const {
    return std::ranges::any_of(
        regions_, [column = static_cast<int>(x), row = static_cast<int>(y)](const Region& region) {
            return column >= region.left && column < region.right && row >= region.top && row < region.bottom;
        });
}

}  // namespace clgl
