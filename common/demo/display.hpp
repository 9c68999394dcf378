// Where the frames go: a window, or an offscreen framebuffer. The frame loop cannot tell which.
#pragma once

#include <future>
#include <memory>
#include <optional>

#include "canvas.hpp"
#include "gl_objects.hpp"
#include "headless_context.hpp"
#include "pixels.hpp"
#include "window.hpp"

namespace clgl {

struct DisplayOptions {
    WindowOptions window;
    /// Through EGL, unless window.system asks for GLX, which takes a hidden window.
    bool offscreen = false;
    /// The OpenCL device that the GL context should suit, by its window system or, offscreen, by its GPU.
    std::string platform;
    std::string device;
    /// False leaves OpenCL alone, if the window system is named.
    bool for_opencl = true;
};

/// It owns the GL context, so it must outlive everything that uses GL.
class Display {
public:
    explicit Display(const DisplayOptions& options);

    [[nodiscard]] const Gl& gl() const { return *gl_; }
    /// Null when offscreen.
    [[nodiscard]] Window* window() const { return offscreen() ? nullptr : window_.get(); }
    [[nodiscard]] Canvas canvas() const;

    /// Sends frames to a new offscreen framebuffer, even if there is a window, and back again.
    void draw_offscreen(Size size);
    void draw_in_window();

    /// Shows what was drawn. In a debug context, it throws if GL has reported an error.
    void swap();
    /// What is in the framebuffer now. In a window, call it before swap. Putting the pixels in order is left
    /// to the thread that calls get().
    [[nodiscard]] std::future<Pixels> read_pixels() const;

private:
    [[nodiscard]] bool offscreen() const { return framebuffer_.name() != 0; }
    void catch_gl_errors();

    std::unique_ptr<Window> window_;
    std::optional<HeadlessContext> headless_;
    std::optional<Gl> gl_;
    std::string gl_error_;
    Size offscreen_size_;
    GlTexture colour_;
    GlFramebuffer framebuffer_;
};

}  // namespace clgl
