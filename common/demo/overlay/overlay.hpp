// Puts Dear ImGui's windows over the frame, cheaply enough for a software renderer.
#pragma once

#include <chrono>
#include <functional>

#include "canvas.hpp"
#include "overlay_picture.hpp"
#include "widgets.hpp"
#include "window.hpp"

namespace clgl {

/// Rasterising the widgets takes llvmpipe several milliseconds, so they are kept in a texture, and drawn
/// anew only when they have changed. Other frames just blend that texture.
class Overlay {
public:
    /// `widgets` makes the ImGui calls, given the whole window.
    Overlay(const Gl& gl, const Window& window, std::function<void(ui::Box)> widgets);
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    ~Overlay();

    /// Takes out of `events` what is meant for the widgets.
    void filter(WindowEvents& events);
    /// What the widgets show has changed.
    void invalidate() { stale_ = true; }
    [[nodiscard]] bool is_stale() const { return stale_ || !typed_.empty(); }
    void draw(const Canvas& canvas);

private:
    void start_imgui(float scale);
    void stop_imgui();
    void lay_out(Size size, char32_t typed);

    const Window& window_;
    std::function<void(ui::Box)> widgets_;
    OverlayPicture picture_;
    float scale_ = 0;  ///< 0 until ImGui has started.
    Size size_;
    bool stale_ = true;
    std::chrono::steady_clock::time_point laid_out_;

    Pointer pointer_;
    bool pointer_inside_ = true;
    bool owns_pointer_ = false;
    std::u32string typed_;
};

}  // namespace clgl
