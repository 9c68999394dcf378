// Plain, slow picture arithmetic in double precision, which the scenes' references share.
#pragma once

#include <algorithm>
#include <cmath>

#include "render.hpp"

namespace clgl::test {

inline int to_byte(double value) {
    return static_cast<int>(std::lround(std::clamp(value, 0.0, 255.0)));
}

/// One direction of a blur of an opaque picture: `radius` taps to each side, `step` apart.
inline Pixels gaussian_blur(const Pixels& in, Size step, int radius) {
    const double sigma = (radius + 1) / 3.0;
    return make_pixels(in.size, [&](int x, int y) {
        std::array<double, 3> sum{};
        double total = 0;
        for (int tap = -radius; tap <= radius; ++tap) {
            const double weight = std::exp(-tap * tap / (2 * sigma * sigma));
            const Rgba pixel = pixel_at(in, x + tap * step.width, y + tap * step.height);
            for (int c = 0; c < 3; ++c) sum[c] += weight * pixel[c];
            total += weight;
        }
        return Rgba{to_byte(sum[0] / total), to_byte(sum[1] / total), to_byte(sum[2] / total), 255};
    });
}

}  // namespace clgl::test
