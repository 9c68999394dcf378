#include "demo_window.hpp"

#include <fmt/core.h>

#include "picture_file.hpp"
#include "screen_pixels.hpp"

namespace clgl::test {

DemoWindow::DemoWindow(const Words& arguments, const Words& environment)
    : demo_(Words{built("bin/clgl"), "--gl-debug", "--report", "report.json"} + arguments,
            Words{"-uWAYLAND_DISPLAY", "-C" + folder_.path().string(), "DISPLAY=" + display_.name()} +
                environment) {
    const bool appeared = eventually([&] {
        window_ = xdotool({"search", "--onlyvisible", "--name", "^clgl: "});
        return !window_.empty();
    });
    if (!appeared) throw std::runtime_error("no window appeared: " + demo_.err());
    window_.pop_back();
    // With no window manager, nobody else gives it the keyboard.
    xdotool({"windowfocus", "--sync", window_});
}

std::string DemoWindow::xdotool(const Words& words) const {
    return run(Words{"xdotool"} + words, {"DISPLAY=" + display_.name()}).out;
}

void DemoWindow::resize(Size size) const {
    xdotool({"windowsize", window_, std::to_string(size.width), std::to_string(size.height)});
}

bool DemoWindow::shows_title(const std::string& text) const {
    return eventually([&] { return xdotool({"getwindowname", window_}).find(text) != std::string::npos; });
}

Pixels DemoWindow::screenshot() {
    const std::string file = folder_ / fmt::format("clgl-{:03}.png", ++screenshots_);
    press("s");
    if (!eventually([&] { return std::filesystem::exists(file); }))
        throw std::runtime_error("S saved nothing: " + demo_.err());
    return load_picture(file);
}

Pixels DemoWindow::screen() const {
    return screen_pixels(display_.name(), std::stoul(window_));
}

nlohmann::json DemoWindow::quit() {
    press("Escape");
    const Outcome outcome = demo_.wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(read_text(folder_ / "report.json"));
}

}  // namespace clgl::test
