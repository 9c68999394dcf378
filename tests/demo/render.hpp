// Renders with the real program, on each device and strategy that this machine has, and compares pictures.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <nlohmann/json.hpp>

#include "pixels.hpp"
#include "process.hpp"

namespace clgl::test {

struct Configuration {
    std::string strategy;
    /// For messages, such as "buffer on DEVICE (egl)".
    std::string name;
    /// The options that select it.
    Words arguments;
};

/// Every device and strategy on EGL and, if there is a display, on GLX.
const std::vector<Configuration>& configurations();

struct Rendering {
    Outcome outcome;
    Pixels pixels;
    nlohmann::json report;
};

/// Runs `clgl --headless` in a GL debug context. It throws unless the run succeeds.
Rendering render_with_report(const Words& arguments, const Words& environment = {});
Pixels render(const Configuration& config, const Words& arguments, const Words& environment = {});

using Rgba = std::array<int, 4>;
Pixels make_pixels(Size size, const std::function<Rgba(int x, int y)>& colour);
/// Beyond an edge, the nearest pixel.
Rgba pixel_at(const Pixels& pixels, int x, int y);
/// From the formula in the manual.
Pixels gradient_reference(Size size, int frame);

/// Passes if at most `outliers` pixels differ by more than `tolerance` in some channel.
testing::AssertionResult looks_like(const Pixels& actual, const Pixels& expected, int tolerance = 0,
                                    std::size_t outliers = 0);

std::string size_text(Size size);
Words operator+(Words first, const Words& second);

}  // namespace clgl::test
