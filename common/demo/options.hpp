// What the user asked of the demo.
#pragma once

#include <clgl/session.hpp>
#include <clgl/size.hpp>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gl_binding.hpp"

namespace clgl {

struct DemoOptions {
    static constexpr int most_frames = 2'000'000'000;

    SessionOptions session;
    std::string scene;  ///< Empty: it follows from the files.
    std::vector<std::string> settings;
    std::filesystem::path kernel;
    std::filesystem::path image;

    std::optional<Size> size;
    std::optional<int> frames;
    std::optional<int> frames_in_flight;
    std::optional<WindowSystem> window_system;
    bool headless = false;
    bool full_screen = false;
    bool no_overlay = false;
    bool no_vsync = false;
    bool gl_debug = false;

    std::filesystem::path screenshot;
    std::filesystem::path report;
    std::filesystem::path trace;
    std::filesystem::path record;
    /// A screenshot under a name that clgl chooses.
    bool new_screenshot = false;

    [[nodiscard]] bool wants_screenshot() const { return new_screenshot || !screenshot.empty(); }
};

}  // namespace clgl
