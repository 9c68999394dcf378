// The demo in a window: keys, the mouse, dropped files and the overlay, around the frame loop.
#pragma once

#include <future>

#include "options.hpp"
#include "overlay.hpp"
#include "panel.hpp"

namespace clgl {

class Desktop {
public:
    Desktop(Display& display, Stage& stage, const DemoOptions& options);

    /// Handles input and shows a frame, or sleeps if there is none to show. False when it is time to quit.
    bool step();
    void draw_overlay();

private:
    void press(char key);
    void take_screenshot();
    void collect_screenshots();
    bool reload_files();
    void return_freed_memory();
    void update_title();
    /// A failure becomes a message, and the window carries on.
    void attempt(const std::function<void()>& change);
    void tell(const std::string& message);

    Display& display_;
    Window& window_;
    Stage& stage_;
    Comparison comparison_;
    Panel panel_;
    Overlay overlay_;
    bool overlay_shown_;
    bool vsync_;
    bool paused_ = false;
    bool quitting_ = false;
    std::string title_;
    Size size_ = window_.size();
    std::optional<std::chrono::steady_clock::time_point> resized_;
    std::chrono::steady_clock::time_point reloaded_;
    std::vector<std::future<std::string>> screenshots_;
};

}  // namespace clgl
