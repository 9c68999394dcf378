// Puts one Dear ImGui panel over the frame, cheaply enough for a software renderer.
#pragma once

#include <chrono>
#include <functional>

#include "canvas.hpp"
#include "gl_objects.hpp"
#include "window.hpp"

namespace clgl {

/// Rasterising the panel takes llvmpipe several milliseconds, so it is opaque, is kept in a texture,
/// and is rebuilt only ten times a second or when the user is at it. Other frames just blit it.
class Overlay {
public:
    /// `widgets` makes the ImGui calls for the panel's contents. It must open no popups.
    Overlay(const Gl& gl, const Window& window, std::function<void()> widgets);
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    ~Overlay();

    /// Takes out of `events` what is meant for the panel.
    void filter(WindowEvents& events);
    /// Rebuilds it for the next few frames: ImGui needs that many to settle after a change.
    void invalidate() { stale_frames_ = 3; }
    [[nodiscard]] bool is_stale() const { return stale_frames_ > 0; }
    void draw(const Canvas& canvas);

private:
    void rebuild(Size size);

    const Gl& gl_;
    std::function<void()> widgets_;
    GlTexture cache_;
    GlFramebuffer framebuffer_;
    Size cache_size_;
    struct {
        int left = 0, top = 0, right = 0, bottom = 0;
    } panel_;
    std::chrono::steady_clock::time_point rebuilt_;
    int stale_frames_ = 3;
    bool pointer_was_down_ = false;
    bool owns_pointer_ = false;
};

}  // namespace clgl
