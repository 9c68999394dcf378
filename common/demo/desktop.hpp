// The demo in a window: keys, the mouse, dropped files and the overlay, around the frame loop.
#pragma once

#include <future>

#include "notices.hpp"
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
    using Clock = std::chrono::steady_clock;

    /// All but the strategy that the figures depend on.
    struct Work {
        int starts = 0;
        unsigned revision = 0;
        Size size;
        bool vsync = false;
        bool operator==(const Work&) const = default;
    };

    void act_on(const WindowEvents& events);
    void press(char key);
    void take_screenshot();
    void collect_screenshots();
    bool reload_files();
    [[nodiscard]] Work current_work() const;
    void follow_work();
    void update_overlay();
    void update_title();
    void widgets(ui::Box window);
    /// A failure becomes a notice, and the window carries on.
    void attempt(const std::function<void()>& change);

    Display& display_;
    Window& window_;
    Stage& stage_;
    ui::Switches switches_;
    Comparison comparison_;
    ui::Panel panel_;
    ui::Notices notices_;
    Overlay overlay_;
    /// What is drawn goes to the screen, and not to a screenshot.
    bool on_screen_ = false;
    bool needs_repaint_ = false;
    Work work_ = current_work();
    std::string_view strategy_;
    std::string title_;
    std::optional<Clock::time_point> resized_;
    Clock::time_point reloaded_;
    Clock::time_point figures_due_;
    std::vector<std::future<std::string>> screenshots_;
};

}  // namespace clgl
