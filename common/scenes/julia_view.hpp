// Which Julia set is shown, and which part of it. It has the layout of JuliaView in kernels/julia.cl.
#pragma once

#include <cmath>
#include <numbers>

#include "scene.hpp"

namespace clgl {

struct JuliaView {
    struct Point {
        float x, y;
    };

    /// For the style `bands`: a square of side 3, stretched over the frame.
    explicit JuliaView(const Frame& frame)
        : corner{-1.5F, -1.5F},
          step{3 / static_cast<float>(frame.size.width), 3 / static_cast<float>(frame.size.height)} {
        // Two periods with no common factor, so the shape takes hours to repeat.
        const double turn = 2 * std::numbers::pi * frame.seconds * 60;
        constant = {static_cast<float>(std::sin(turn / 599)), static_cast<float>(std::sin(turn / 773))};
    }

    Point corner, step, constant{};
};

}  // namespace clgl
