// Where the bodies of the `nbody` scene start. The gravitational constant is 1.
#pragma once

#include <array>
#include <vector>

namespace clgl {

struct Galaxies {
    static constexpr float softening = 0.15F;
    static constexpr float time_step = 0.012F;

    /// Two spiral galaxies on their way to a collision.
    Galaxies(int count, unsigned seed);

    std::vector<std::array<float, 4>> bodies;  ///< x, y, z and mass.
    /// x, y, z and a tint, which is negative in one galaxy and runs from 0 at a core to 1 at a rim.
    std::vector<std::array<float, 4>> velocities;
};

}  // namespace clgl
