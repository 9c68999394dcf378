#include "galaxies.hpp"

#include <cmath>
#include <numbers>
#include <random>

namespace clgl {

Galaxies::Galaxies(int count, unsigned seed) {
    constexpr float core_mass = 0.8F;
    constexpr float disc_mass = 0.2F;
    std::mt19937 random(seed);
    std::uniform_real_distribution<float> uniform;
    std::normal_distribution<float> normal;

    // The bodies join each galaxy in turn. The first two are the heavy cores.
    for (int i = 0; i < count; ++i) {
        const bool is_core = i < 2;
        const float side = i % 2 == 0 ? 1.0F : -1.0F;
        const float further_in = uniform(random);  // The share of the disc's stars.
        const float radius = is_core ? 0 : 0.03F + 0.35F * std::sqrt(further_in) + 0.62F * further_in;
        const float arm = i / 2 % 2 == 0 ? 0 : std::numbers::pi_v<float>;
        const float angle = arm - 5 * radius + 0.5F * normal(random);
        const float lift = is_core ? 0 : 0.015F * normal(random);
        // The speed of a circular orbit in the softened pull of all that lies further in.
        const float speed = radius * std::sqrt((core_mass + disc_mass * further_in) /
                                               std::pow(radius * radius + softening * softening, 1.5F));

        // A point of the disc, whose plane leans out of the plane in which the galaxies meet.
        const float lean = side > 0 ? 0.15F : -0.7F;
        const auto in_disc = [&](float length, float towards) {
            const float depth = length * std::sin(towards);
            return std::array{length * std::cos(towards), depth * std::sin(lean), depth * std::cos(lean)};
        };
        const auto [x, y, z] = in_disc(radius, angle);
        const auto [vx, vy, vz] = in_disc(speed, angle + std::numbers::pi_v<float> / 2);
        bodies.push_back(
            {x + side * 1.7F, y + lift, z - side * 0.5F, is_core ? core_mass : 2 * disc_mass / count});
        velocities.push_back({vx - side * 0.17F, vy, vz + side * 0.29F, side * radius});
    }
}

}  // namespace clgl
