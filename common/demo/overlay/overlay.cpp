#include "overlay.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "theme.hpp"

namespace clgl {
namespace {

constexpr std::array<std::pair<EditKey, ImGuiKey>, 8> edit_keys{{{EditKey::left, ImGuiKey_LeftArrow},
                                                                 {EditKey::right, ImGuiKey_RightArrow},
                                                                 {EditKey::home, ImGuiKey_Home},
                                                                 {EditKey::end, ImGuiKey_End},
                                                                 {EditKey::backspace, ImGuiKey_Backspace},
                                                                 {EditKey::erase, ImGuiKey_Delete},
                                                                 {EditKey::enter, ImGuiKey_Enter},
                                                                 {EditKey::escape, ImGuiKey_Escape}}};

/// In the place of ImGui's GLFW back end, whose cursor shapes crash GLFW 3.3 on a Wayland desktop that has
/// no mouse. `typed` is a character, an EditKey or 0.
void pass_input(ImVec2 pointer, bool down, float wheel, char32_t typed) {
    ImGuiIO& io = ImGui::GetIO();
    if (typed >= ' ') io.AddInputCharacter(typed);
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(pointer.x, pointer.y);
    io.AddMouseButtonEvent(0, down);
    io.AddMouseWheelEvent(0, wheel);
    for (const auto& [key, name] : edit_keys) io.AddKeyEvent(name, EditKey{typed} == key);
#else
    io.MousePos = pointer;
    io.MouseDown[0] = down;
    io.MouseWheel = wheel;
    for (const auto& [key, name] : edit_keys) io.KeysDown[io.KeyMap[name] = name] = EditKey{typed} == key;
#endif
}

}  // namespace

Overlay::Overlay(const Gl& gl, const Window& window, std::function<void(ui::Box)> widgets)
    : window_(window), widgets_(std::move(widgets)), picture_(gl) {}

Overlay::~Overlay() {
    stop_imgui();
}

void Overlay::start_imgui(float scale) {
    stop_imgui();
    scale_ = scale;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;  // No files in the user's folder.
    ImGui::GetIO().LogFilename = nullptr;
    ui::apply_theme(scale);
    ImGui_ImplOpenGL3_Init("#version 330");
}

void Overlay::stop_imgui() {
    if (std::exchange(scale_, 0) == 0) return;
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Overlay::filter(WindowEvents& events) {
    if (scale_ == 0) return;
    Pointer& pointer = events.pointer;
    const bool owned = owns_pointer_;
    // A drag belongs to whoever it started on.
    if (pointer_.buttons == 0) owns_pointer_ = events.pointer_inside && picture_.covers(pointer.x, pointer.y);
    const bool typing = ImGui::GetIO().WantTextInput;
    if (pointer.down != pointer_.down || (events.any && (owned || owns_pointer_))) invalidate();

    pointer_inside_ = events.pointer_inside || pointer.down;
    const float wheel = pointer_.wheel + (owns_pointer_ ? pointer.wheel : 0);
    pointer_ = pointer;
    pointer_.wheel = wheel;
    if (owns_pointer_) pointer = {pointer.x, pointer.y};
    if (!typing) return;
    typed_ += events.typed;
    events.keys.clear();
}

void Overlay::draw(const Canvas& canvas) {
    // The window may have moved to a monitor of another density.
    const bool rescaled = window_.content_scale() != scale_;
    if (rescaled) start_imgui(window_.content_scale());
    if (std::exchange(size_, canvas.size) != canvas.size || rescaled || is_stale()) {
        stale_ = false;
        for (const char32_t typed : std::exchange(typed_, {})) {
            lay_out(canvas.size, typed);
            lay_out(canvas.size, 0);  // The key's release.
        }
        // A click changes the contents in one pass, the next measures them, and the third fits their card.
        for (int pass = 0; pass < 3; ++pass) lay_out(canvas.size, 0);
        picture_.update(*ImGui::GetDrawData(), canvas.size, rescaled);
    }
    picture_.blend();
}

void Overlay::lay_out(Size size, char32_t typed) {
    const auto now = std::chrono::steady_clock::now();
    ImGuiIO& io = ImGui::GetIO();
    io.DeltaTime =
        std::clamp(std::chrono::duration<float>(now - std::exchange(laid_out_, now)).count(), 1e-6F, 1.0F);
    // A little more, so that ImGui's truncation gives back the size in pixels.
    io.DisplaySize = {(static_cast<float>(size.width) + 0.01F) / scale_,
                      (static_cast<float>(size.height) + 0.01F) / scale_};
    io.DisplayFramebufferScale = {scale_, scale_};
    pass_input(
        pointer_inside_ ? ImVec2{pointer_.x / scale_, pointer_.y / scale_} : ImVec2{-FLT_MAX, -FLT_MAX},
        pointer_.down, std::exchange(pointer_.wheel, 0), typed);

    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    widgets_({0, 0, std::floor(io.DisplaySize.x), std::floor(io.DisplaySize.y)});
    ImGui::Render();
}

}  // namespace clgl
