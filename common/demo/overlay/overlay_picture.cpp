#include "overlay_picture.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "gl_picture.hpp"
#include "gl_state.hpp"

namespace clgl {
namespace {

constexpr std::array<float, 4> transparent{};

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

Region to_pixels(const ImVec4& clip, float scale) {
    const auto nearest = [&](float units) { return static_cast<int>(std::lround(units * scale)); };
    return {nearest(clip.x), nearest(clip.y), nearest(clip.z), nearest(clip.w)};
}

/// ImGui's renderer truncates the left, the bottom (counted upwards), the width and the height. The
/// fractions make each come out right at any scale.
ImVec4 to_clip(const Region& region, float scale) {
    if (region.empty()) return {};
    const auto units = [&](int pixels, float fraction) {
        return (static_cast<float>(pixels) + fraction) / scale;
    };
    return {units(region.left, 0.25F), units(region.top, -0.5F), units(region.right, 0.5F),
            units(region.bottom, -0.25F)};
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

OverlayPicture::Triangles OverlayPicture::triangles_of(const ImDrawList& list, float scale, Size size) {
    Triangles triangles;
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const Region clip = intersection(to_pixels(command.ClipRect, scale), {0, 0, size.width, size.height});
        for (unsigned first = command.IdxOffset; first < command.IdxOffset + command.ElemCount; first += 3) {
            std::array<ImDrawVert, 3> corners;
            Region bounds;
            for (unsigned i = 0; i < 3; ++i) {
                corners[i] = list.VtxBuffer.Data[command.VtxOffset + list.IdxBuffer.Data[first + i]];
                const int x = static_cast<int>(corners[i].pos.x * scale);
                const int y = static_cast<int>(corners[i].pos.y * scale);
                bounds = hull(bounds, {x, y, x + 1, y + 1});
            }
            const std::string_view bytes(reinterpret_cast<const char*>(corners.data()), sizeof corners);
            triangles.push_back({std::hash<std::string_view>()(bytes), intersection(bounds, clip)});
        }
    }
    return triangles;
}

/// The hull of all that lies between their common start and their common end.
Region OverlayPicture::difference(const Triangles& before, const Triangles& after) {
    const auto [old_first, new_first] = std::ranges::mismatch(before, after);
    const auto [old_last, new_last] = std::mismatch(before.rbegin(), std::reverse_iterator(old_first),
                                                    after.rbegin(), std::reverse_iterator(new_first));
    Region changed;
    for (const Triangle& triangle : std::span(old_first, old_last.base()))
        changed = hull(changed, triangle.bounds);
    for (const Triangle& triangle : std::span(new_first, new_last.base()))
        changed = hull(changed, triangle.bounds);
    return changed;
}

void OverlayPicture::update(ImDrawData& drawing, Size size, bool afresh) {
    const BoundFramebuffer target(gl_, GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    if (std::exchange(size_, size) != size || afresh) allocate();

    std::vector<Triangles> windows(std::max<std::size_t>(drawing.CmdListsCount, windows_.size()));
    for (int i = 0; i < drawing.CmdListsCount; ++i)
        windows[i] = triangles_of(*drawing.CmdLists[i], drawing.FramebufferScale.x, size);
    windows_.resize(windows.size());

    covered_.clear();
    for (const Triangles& window : windows) covered_.push_back(difference({}, window));
    for (std::size_t i = 0; i < windows.size(); ++i) {
        // Changes may overlap, because each is cleared and drawn whole.
        if (const Region changed = difference(windows_[i], windows[i]); !changed.empty())
            redraw(drawing, changed);
    }
    windows_ = std::move(windows);
    place_quads();
}

void OverlayPicture::allocate() {
    windows_.clear();
    texture_ = make_picture_texture(gl_, size_);
    const BoundTexture bound(gl_, GL_TEXTURE_2D, texture_.name());
    // With these, llvmpipe blends whole rows at a time.
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        gl_.TexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        gl_.TexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    gl_.ClearBufferfv(GL_COLOR, 0, transparent.data());
}

void OverlayPicture::redraw(ImDrawData& drawing, const Region& region) const {
    gl_.Enable(GL_SCISSOR_TEST);
    gl_.Scissor(region.left, size_.height - region.bottom, region.right - region.left,
                region.bottom - region.top);
    gl_.ClearBufferfv(GL_COLOR, 0, transparent.data());
    gl_.Disable(GL_SCISSOR_TEST);

    const float scale = drawing.FramebufferScale.x;
    std::vector<std::pair<ImDrawCmd*, ImVec4>> clips;
    for (int i = 0; i < drawing.CmdListsCount; ++i) {
        for (ImDrawCmd& command : drawing.CmdLists[i]->CmdBuffer) {
            clips.emplace_back(&command, command.ClipRect);
            command.ClipRect = to_clip(
                intersection(intersection(to_pixels(command.ClipRect, scale), region), covered_[i]), scale);
        }
    }
    ImGui_ImplOpenGL3_RenderDrawData(&drawing);
    for (const auto& [command, clip] : clips) command->ClipRect = clip;
}

void OverlayPicture::place_quads() {
    // They must not overlap, or a pixel would be blended twice.
    const std::vector<Region> quads = disjoint(covered_);
    vertex_count_ = 6 * static_cast<GLsizei>(quads.size());
    std::vector<float> corners;
    for (const auto [left, top, right, bottom] : quads) {
        for (const auto& [x, y] : {std::pair{left, top},
                                   {right, top},
                                   {left, bottom},
                                   {left, bottom},
                                   {right, top},
                                   {right, bottom}}) {
            corners.push_back(static_cast<float>(x) / static_cast<float>(size_.width));
            corners.push_back(1 - static_cast<float>(y) / static_cast<float>(size_.height));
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
    gl_.DrawArrays(GL_TRIANGLES, 0, vertex_count_);
    gl_.Disable(GL_BLEND);
}

bool OverlayPicture::covers(float x, float y) const {
    return std::ranges::any_of(
        covered_, [column = static_cast<int>(x), row = static_cast<int>(y)](const Region& region) {
            return column >= region.left && column < region.right && row >= region.top && row < region.bottom;
        });
}

}  // namespace clgl
