#include "desktop.hpp"

#include <fmt/core.h>

#include "cl_errors.hpp"
#include "console.hpp"
#include "os/usage.hpp"
#include "picture_file.hpp"
#include "quit.hpp"
#include "results.hpp"

namespace clgl {
namespace {

constexpr std::chrono::duration<double> idle_period{0.1};
/// As often as a changing number can be read.
constexpr std::chrono::milliseconds figures_period{250};

}  // namespace

Desktop::Desktop(Display& display, Stage& stage, const DemoOptions& options)
    : display_(display),
      window_(*display.window()),
      stage_(stage),
      switches_{.panel = !options.no_overlay, .vsync = !options.no_vsync},
      comparison_(display, stage),
      panel_(stage, display.gl(), comparison_, switches_, [this](char key) { press(key); }),
      overlay_(display.gl(), window_, [this](ui::Box window) { widgets(window); }) {
    update_title();
    window_.show();
    if (options.full_screen) window_.toggle_full_screen();
    window_.set_vsync(switches_.vsync);
}

bool Desktop::step() {
    const bool idle =
        window_.minimised() || (switches_.paused && !comparison_.running() && !panel_.has_requests());
    WindowEvents events = window_.poll(idle ? idle_period.count() : 0);
    if (switches_.panel) overlay_.filter(events);
    if (window_.close_requested() || events.keys.find('\x1b') != std::string::npos) {
        request_quit();
        return false;
    }
    if (window_.minimised()) {
        stage_.timer().skip_gap();
        return true;
    }

    on_screen_ = true;
    needs_repaint_ = events.any;
    act_on(events);
    if (reload_files()) needs_repaint_ = true;
    follow_work();
    if (comparison_.running()) attempt([&] { comparison_.step(); });
    collect_screenshots();
    update_overlay();
    update_title();

    const bool goes_on = switches_.paused || stage_.loop().step();
    if (switches_.paused) {
        if (needs_repaint_) stage_.loop().repeat();
        stage_.timer().skip_gap();
    }
    on_screen_ = false;
    return goes_on;
}

void Desktop::draw_overlay() {
    // With the panel hidden, a screenshot is the picture alone.
    if (switches_.panel || (on_screen_ && !notices_.empty())) overlay_.draw(display_.canvas());
}

void Desktop::widgets(ui::Box window) {
    notices_.show(switches_.panel ? panel_.show(window) : window.inset(8, 8));
}

void Desktop::act_on(const WindowEvents& events) {
    stage_.frame_clock().add_input(events.pointer);
    for (const auto& request : panel_.take_requests()) attempt(request);
    for (const char key : events.keys) attempt([&] { press(key); });
    for (const auto& file : events.dropped_files) attempt([&] { stage_.open_file(file); });
}

void Desktop::press(char key) {
    switch (key) {
        case '\t': return stage_.next_strategy();
        case 'R': return stage_.switch_scene(stage_.scene_info());
        case 'S': return take_screenshot();
        case 'F': return window_.toggle_full_screen();
        case 'V':
            window_.set_vsync(switches_.vsync = !switches_.vsync);
            if (!switches_.panel) notices_.tell(switches_.vsync ? "Vsync is on" : "Vsync is off", false);
            return;
        case ' ': switches_.paused = !switches_.paused; return;
        case 'H': switches_.panel = !switches_.panel; return;
        default: break;
    }
    const auto scenes = all_scenes();
    if (key >= '1' && key <= '9' && std::cmp_less(key - '1', scenes.size()))
        stage_.switch_scene(*scenes[key - '1']);
}

void Desktop::take_screenshot() {
    notices_.dismiss();  // Or it would say that the last one was saved.
    on_screen_ = false;
    stage_.loop().redraw();
    on_screen_ = true;
    // Only the read-back happens here. Compressing takes many frames' time, so another thread does it.
    screenshots_.push_back(std::async(std::launch::async, [pixels = display_.read_pixels()]() mutable {
        return "saved " + save_new_file("clgl", ".png", encode_png(pixels.get())).string();
    }));
}

void Desktop::collect_screenshots() {
    std::erase_if(screenshots_, [&](std::future<std::string>& screenshot) {
        if (screenshot.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
        attempt([&] {
            const std::string message = screenshot.get();
            say("{}", message);
            notices_.tell(message, false);
        });
        return true;
    });
}

bool Desktop::reload_files() {
    if (Clock::now() - reloaded_ < idle_period * 0.9) return false;
    reloaded_ = Clock::now();
    return stage_.scene().reload();
}

Desktop::Work Desktop::current_work() const {
    return {stage_.starts(), stage_.parameters().revision(), window_.size(), switches_.vsync};
}

/// Figures belong to what is running, so they go when that changes.
void Desktop::follow_work() {
    const Work before = std::exchange(work_, current_work());
    if (before.size != work_.size) resized_ = Clock::now();
    // The allocator would keep the pictures of earlier sizes: a hundred megabytes after a long drag on the
    // window's edge.
    if (resized_ && Clock::now() - *resized_ > 3 * idle_period) {
        resized_.reset();
        return_freed_memory();
    }
    if (before == work_) return;
    // The comparison is offscreen, so vsync means nothing to it.
    if (before.vsync == work_.vsync) comparison_.close();
    panel_.forget_figures();
    overlay_.invalidate();
    stage_.restart_timer();
}

void Desktop::update_overlay() {
    if (notices_.update(stage_.scene().problem())) {
        needs_repaint_ = true;
        overlay_.invalidate();
    }
    stage_.trace()->set_watched(switches_.panel);
    if (!switches_.panel) {
        stage_.trace()->forget_latest();
        return;
    }
    // Those of another strategy must not stand under this one's name, even for a moment.
    const bool switched =
        std::exchange(strategy_, stage_.session().strategy().name) != stage_.session().strategy().name;
    if (!switched && (switches_.paused || Clock::now() < figures_due_)) return;
    figures_due_ = Clock::now() + figures_period;
    panel_.update_figures();
    overlay_.invalidate();
}

void Desktop::update_title() {
    const std::string title =
        fmt::format("clgl: {} by {}{}", stage_.scene_info().name, strategy_label(stage_.session().strategy()),
                    switches_.paused ? ", paused" : "");
    if (std::exchange(title_, title) != title) window_.set_title(title);
}

void Desktop::attempt(const std::function<void()>& change) {
    needs_repaint_ = true;
    overlay_.invalidate();
    try {
        naming_cl_errors(change);
    } catch (const Error& error) {
        say("{}", error.what());
        notices_.tell(error.what(), true);
    }
}

}  // namespace clgl
