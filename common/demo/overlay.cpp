#include "overlay.hpp"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>

#include "gl_picture.hpp"
#include "gl_state.hpp"

// ImGui asks for cursor shapes, which crashes GLFW 3.3 on a Wayland desktop that has no mouse. The
// linker sends those calls here instead, and the cursor stays an arrow.
extern "C" [[gnu::visibility("default")]] struct GLFWcursor* __wrap_glfwCreateStandardCursor(int /*shape*/) {
    return nullptr;
}

namespace clgl {

Overlay::Overlay(const Gl& gl, const Window& window, std::function<void()> widgets)
    : gl_(gl), widgets_(std::move(widgets)), framebuffer_(gl) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;  // No files in the user's folder.
    io.LogFilename = nullptr;
    ImFontConfig font;
    font.SizePixels = std::round(13 * window.text_scale());
    io.Fonts->AddFontDefault(&font);

    ImGuiStyle& style = ImGui::GetStyle();
    style.ScaleAllSizes(window.text_scale());
    style.Colors[ImGuiCol_WindowBg] = {0.07F, 0.08F, 0.10F, 1};
    style.Colors[ImGuiCol_TitleBg] = style.Colors[ImGuiCol_TitleBgCollapsed] =
        style.Colors[ImGuiCol_TitleBgActive];
    style.Colors[ImGuiCol_TextDisabled] = {0.62F, 0.64F, 0.68F, 1};

    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
    ImGui_ImplOpenGL3_Init("#version 330");
}

Overlay::~Overlay() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Overlay::filter(WindowEvents& events) {
    Pointer& pointer = events.pointer;
    const int x = static_cast<int>(pointer.x);
    const int y = static_cast<int>(pointer.y);
    const bool owned = owns_pointer_;
    // A drag belongs to whoever it started on.
    const bool dragging = std::exchange(pointer_was_down_, pointer.down);
    if (!dragging)
        owns_pointer_ = x >= panel_.left && x < panel_.right && y >= panel_.top && y < panel_.bottom;
    const bool typing = ImGui::GetIO().WantTextInput;

    if (events.any && (owned || owns_pointer_ || typing || !events.keys.empty())) invalidate();
    if (owns_pointer_) pointer = {pointer.x, pointer.y};
    if (typing) events.keys.clear();
}

void Overlay::draw(const Canvas& canvas) {
    if (canvas.size != cache_size_) invalidate();
    if (is_stale() || std::chrono::steady_clock::now() - rebuilt_ > std::chrono::milliseconds(100))
        rebuild(canvas.size);

    const BoundFramebuffer source(gl_, GL_READ_FRAMEBUFFER, framebuffer_.name());
    const int low = canvas.size.height - panel_.bottom;
    const int high = canvas.size.height - panel_.top;
    gl_.BlitFramebuffer(panel_.left, low, panel_.right, high, panel_.left, low, panel_.right, high,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void Overlay::rebuild(Size size) {
    stale_frames_ = std::max(stale_frames_ - 1, 0);
    rebuilt_ = std::chrono::steady_clock::now();
    const BoundFramebuffer target(gl_, GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    const bool is_new = std::exchange(cache_size_, size) != size;
    if (is_new) {
        cache_ = make_picture_texture(gl_, size);
        gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, cache_.name(), 0);
    }

    // ImGui shows nothing in the frame that first measures a panel, so a new one gets two.
    for (int pass = is_new ? 0 : 1; pass < 2; ++pass) {
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        const ImGuiIO& io = ImGui::GetIO();
        const float em = ImGui::GetFontSize();
        ImGui::SetNextWindowPos({em / 2, em / 2}, ImGuiCond_Once);
        ImGui::SetNextWindowSizeConstraints({30 * em, 0}, {30 * em, std::max(io.DisplaySize.y - em, 4 * em)});
        // Without NoNav, Tab would also put the cursor into a field, which then takes every key.
        if (ImGui::Begin("clgl", nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoNav))
            widgets_();

        const auto in_pixels = [&](float place, int limit) {
            return std::clamp(static_cast<int>(place * io.DisplayFramebufferScale.x), 0, limit);
        };
        const ImVec2 corner = ImGui::GetWindowPos();
        const ImVec2 extent = ImGui::GetWindowSize();
        panel_ = {in_pixels(corner.x, size.width), in_pixels(corner.y, size.height),
                  in_pixels(corner.x + extent.x, size.width), in_pixels(corner.y + extent.y, size.height)};
        ImGui::End();
        ImGui::Render();
    }
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace clgl
