// Scene `nbody` on every device and strategy, against a simulation and a point renderer in plain C++.
#include "galaxies.hpp"
#include "reference_camera.hpp"
#include "reference_filters.hpp"

namespace clgl::test {
namespace {

std::vector<Vector> simulated(const Galaxies& start, int steps) {
    std::vector<Vector> places;
    std::vector<Vector> velocities;
    for (const auto& [x, y, z, mass] : start.bodies) places.push_back({x, y, z});
    for (const auto& [x, y, z, tint] : start.velocities) velocities.push_back({x, y, z});
    while (steps-- > 0) {
        for (std::size_t body = 0; body < places.size(); ++body) {
            for (std::size_t other = 0; other < places.size(); ++other) {
                const auto offset = [&](int axis) { return places[other][axis] - places[body][axis]; };
                const double distance =
                    std::hypot(std::hypot(offset(0), offset(1), offset(2)), Galaxies::softening);
                const double pull = start.bodies[other][3] / (distance * distance * distance);
                for (int axis = 0; axis < 3; ++axis)
                    velocities[body][axis] += offset(axis) * pull * Galaxies::time_step;
            }
        }
        for (std::size_t body = 0; body < places.size(); ++body) {
            for (int axis = 0; axis < 3; ++axis)
                places[body][axis] += velocities[body][axis] * Galaxies::time_step;
        }
    }
    return places;
}

/// Each star is a soft disc three pixels across, whose light adds up.
Pixels drawn(const Galaxies& start, const std::vector<Vector>& places, Size size) {
    const ReferenceCamera camera{0, 0.9, 4.6, size};
    std::vector<Vector> light(size.pixels(), Vector{0, 0, 8});
    for (std::size_t body = 0; body < places.size(); ++body) {
        const auto [star_x, star_y] = camera.place_of(places[body]);
        const double tint = start.velocities[body][3];
        const Vector core{0.7, 0.6, 0.45};
        const Vector rim = tint > 0 ? Vector{0.25, 0.5, 1} : Vector{1, 0.35, 0.2};
        for (int y = std::max(static_cast<int>(star_y) - 2, 0); y < std::min<double>(star_y + 2, size.height);
             ++y) {
            for (int x = std::max(static_cast<int>(star_x) - 2, 0);
                 x < std::min<double>(star_x + 2, size.width); ++x) {
                const double glow =
                    std::max(1 - std::pow(std::hypot(x + 0.5 - star_x, y + 0.5 - star_y) / 1.5, 2), 0.0);
                for (int c = 0; c < 3; ++c)
                    light[y * size.width + x][c] +=
                        255 * glow * glow * std::lerp(core[c], rim[c], std::min(2 * std::abs(tint), 1.0));
            }
        }
    }
    return make_pixels(size, [&](int x, int y) {
        const Vector& sum = light[y * size.width + x];
        return Rgba{to_byte(sum[0]), to_byte(sum[1]), to_byte(sum[2]), 255};
    });
}

TEST(NBody, MatchesASimulationInDoublePrecision) {
    // Not a whole number of tiles, and enough steps for the stars to move by many pixels.
    const Galaxies start(203, 3);
    constexpr Size size{333, 201};
    const Pixels expected = drawn(start, simulated(start, 25), size);
    // The tolerance allows for a few hundredths of a pixel. One step too few is far outside it.
    constexpr int tolerance = 12;
    ASSERT_FALSE(looks_like(drawn(start, simulated(start, 24), size), expected, tolerance, 500));
    for (const Configuration& config : configurations()) {
        for (const char* in_flight : {"1", "3"}) {
            const Pixels shown =
                render(config, {"--scene", "nbody", "--size", size_text(size), "--frames", "25",
                                "--frames-in-flight", in_flight, "--set", "bodies=203", "--set", "seed=3"});
            EXPECT_TRUE(looks_like(shown, expected, tolerance))
                << config.name << ", " << in_flight << " in flight";
        }
    }
}

}  // namespace
}  // namespace clgl::test
