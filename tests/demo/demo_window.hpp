// The demo in a real window on a private X server, driven through xdotool.
#pragma once

#include "render.hpp"

namespace clgl::test {

class DemoWindow {
public:
    /// It runs in a scratch folder, in a GL debug context, and writes a report there when it ends.
    explicit DemoWindow(const Words& arguments, const Words& environment = {});

    /// Runs xdotool, and returns what it printed.
    std::string xdotool(const Words& words) const;
    void press(const std::string& key) const { xdotool({"key", key}); }
    void resize(Size size) const;
    /// Waits for the title, which names the scene and the strategy, to hold this text.
    [[nodiscard]] bool shows_title(const std::string& text) const;
    /// Presses S, and loads the file that appears.
    Pixels screenshot();
    /// What is on the screen now, notices included.
    [[nodiscard]] Pixels screen() const;

    /// Presses Esc, and expects a clean exit. Returns the report.
    nlohmann::json quit();

    [[nodiscard]] const ScratchFolder& folder() const { return folder_; }
    [[nodiscard]] const Process& process() const { return demo_; }

private:
    VirtualDisplay display_;
    ScratchFolder folder_;
    Process demo_;
    std::string window_;
    int screenshots_ = 0;
};

}  // namespace clgl::test
