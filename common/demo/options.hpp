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
};

}  // namespace clgl
