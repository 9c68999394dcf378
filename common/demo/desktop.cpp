#include "desktop.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include "cl_errors.hpp"
#include "output_file.hpp"
#include "picture_file.hpp"
#include "quit.hpp"

namespace clgl {
namespace {

constexpr std::chrono::duration<double> idle_period{0.1};

}  // namespace

Desktop::Desktop(Display& display, Stage& stage, const DemoOptions& options)
    : display_(display),
      window_(*display.window()),
      stage_(stage),
      comparison_(display, stage),
      panel_(stage, display.gl(), comparison_),
      overlay_(display.gl(), window_, [this] { panel_.widgets(); }),
      overlay_shown_(!options.no_overlay),
      vsync_(!options.no_vsync) {
    update_title();
    window_.show();
    if (options.full_screen) window_.toggle_full_screen();
    window_.set_vsync(vsync_);
}

bool Desktop::step() {
    const bool busy = comparison_.running() || (overlay_shown_ && overlay_.is_stale());
    const bool idle = window_.minimised() || (paused_ && !busy);
    WindowEvents events = window_.poll(idle ? idle_period.count() : 0);
    if (window_.minimised() && !window_.close_requested()) {
        stage_.timer().skip_gap();
        return true;
    }

    if (overlay_shown_) overlay_.filter(events);
    if (window_.close_requested() || events.keys.find('\x1b') != std::string::npos) {
        request_quit();
        return false;
    }
    stage_.frame_clock().add_input(events.pointer);
    for (const char key : events.keys) attempt([&] { press(key); });
    for (const auto& file : events.dropped_files) attempt([&] { stage_.open_file(file); });
    if (const auto request = panel_.take_request()) attempt(request);
    if (comparison_.running()) attempt([&] { comparison_.step(); });
    collect_screenshots();
    const bool reloaded = reload_files();
    update_title();
    return_freed_memory();
    if (quitting_) return false;

    if (!paused_) return stage_.loop().step();
    if (events.any || reloaded || busy) stage_.loop().repeat();
    stage_.timer().skip_gap();
    return true;
}

void Desktop::draw_overlay() {
    if (overlay_shown_) overlay_.draw(display_.canvas());
}

void Desktop::press(char key) {
    switch (key) {
        case '\t': return stage_.next_strategy();
        case 'S': return take_screenshot();
        case 'F': return window_.toggle_full_screen();
        case 'V': return window_.set_vsync(vsync_ = !vsync_);
        case ' ': paused_ = !paused_; return;
        case 'H': overlay_shown_ = !overlay_shown_; return overlay_.invalidate();
        case '\x1b': quitting_ = true; return;
        default: break;
    }
    const auto scenes = all_scenes();
    if (key >= '1' && key <= '9' && std::cmp_less(key - '1', scenes.size()))
        stage_.switch_scene(*scenes[key - '1']);
}

void Desktop::take_screenshot() {
    stage_.loop().redraw();
    // Only the read-back happens here. Compressing takes many frames' time, so another thread does it.
    screenshots_.push_back(std::async(
        std::launch::async, [pixels = display_.read_pixels(), file = unused_name("clgl", ".png")]() mutable {
            save_png(file, pixels.get());
            return "saved " + file.string();
        }));
}

void Desktop::collect_screenshots() {
    std::erase_if(screenshots_, [&](std::future<std::string>& screenshot) {
        if (screenshot.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
        attempt([&] { tell(screenshot.get()); });
        return true;
    });
}

bool Desktop::reload_files() {
    const auto now = std::chrono::steady_clock::now();
    if (now - reloaded_ < idle_period * 0.9) return false;
    reloaded_ = now;
    if (!stage_.scene().reload()) return false;
    overlay_.invalidate();
    return true;
}

/// malloc would keep the pictures of earlier sizes: a hundred megabytes after a long drag on the window's
/// edge.
void Desktop::return_freed_memory() {
    const auto now = std::chrono::steady_clock::now();
    if (std::exchange(size_, window_.size()) != window_.size()) resized_ = now;
    if (!resized_ || now - *resized_ < 3 * idle_period) return;
    resized_.reset();
    malloc_trim(0);
}

void Desktop::update_title() {
    const std::string title =
        fmt::format("clgl: {} by {}{}", stage_.scene_info().name, strategy_label(stage_.session().strategy()),
                    paused_ ? ", paused" : "");
    if (std::exchange(title_, title) != title) window_.set_title(title);
}

void Desktop::attempt(const std::function<void()>& change) {
    panel_.tell("");
    overlay_.invalidate();
    try {
        naming_cl_errors(change);
    } catch (const Error& error) {
        tell(error.what());
    }
}

void Desktop::tell(const std::string& message) {
    fmt::print(stderr, "clgl: {}\n", message);
    panel_.tell(message);
}

}  // namespace clgl
