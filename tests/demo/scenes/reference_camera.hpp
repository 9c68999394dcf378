// Where the scenes' orbiting camera puts a point on the screen.
#pragma once

#include <array>
#include <clgl/size.hpp>
#include <cmath>

namespace clgl::test {

using Vector = std::array<double, 3>;

struct ReferenceCamera {
    double yaw, pitch, distance;
    Size size;

    /// In pixels from the top left.
    [[nodiscard]] std::array<double, 2> place_of(const Vector& point) const {
        const double right = point[0] * std::cos(yaw) + point[2] * std::sin(yaw);
        const double near = point[2] * std::cos(yaw) - point[0] * std::sin(yaw);
        const double up = point[1] * std::cos(pitch) - near * std::sin(pitch);
        const double away = distance - (near * std::cos(pitch) + point[1] * std::sin(pitch));
        return {size.width / 2.0 + size.height * right / away, size.height / 2.0 - size.height * up / away};
    }
};

}  // namespace clgl::test
