// Scene `postprocess` on every device and strategy: GL's picture against the knot's formula, and the bloom
// against plain C++.
#include <numbers>

#include "reference_camera.hpp"
#include "reference_filters.hpp"

namespace clgl::test {
namespace {

/// Only where it is sure: the background well away from the knot's centre line, and the tube close to it.
testing::AssertionResult shows_the_knot(const Pixels& shown, double seconds) {
    const ReferenceCamera camera{0.5 * seconds, 0.3, 4.2, shown.size};
    std::vector<std::array<double, 2>> line;
    for (int i = 0; i < 300; ++i) {
        const double t = 2 * std::numbers::pi * i / 300;
        const double radius = 1 + 0.45 * std::cos(3 * t);
        line.push_back(
            camera.place_of({radius * std::cos(2 * t), radius * std::sin(2 * t), 0.5 * std::sin(3 * t)}));
    }
    for (int y = 0; y < shown.size.height; y += 5) {
        for (int x = 0; x < shown.size.width; x += 5) {
            double nearest = 1;
            for (const auto& place : line)
                nearest = std::min(nearest, std::hypot(x - place[0], y - place[1]) / shown.size.height);
            const bool is_background = pixel_at(shown, x, y) == Rgba{4, 4, 12, 255};
            if (is_background ? nearest < 0.03 : nearest > 0.08)
                return testing::AssertionFailure()
                       << "pixel " << x << ", " << y << " is on the wrong side of the knot's edge";
        }
    }
    return testing::AssertionSuccess();
}

Pixels bloom_reference(const Pixels& plain, double strength) {
    const int shrink = plain.size.height / 180;
    Pixels glow =
        make_pixels({plain.size.width, (plain.size.height + shrink - 1) / shrink}, [&](int x, int y) {
            Rgba bright{0, 0, 0, 255};
            for (int c = 0; c < 3; ++c) {
                double sum = 0;
                for (int row = 0; row < shrink; ++row)
                    sum += std::max(pixel_at(plain, x, y * shrink + row)[c] - 155, 0);
                bright[c] = to_byte(sum / shrink * 2.55);
            }
            return bright;
        });
    glow = gaussian_blur(gaussian_blur(gaussian_blur(glow, {1, 0}, shrink), {shrink, 0}, 12), {0, 1}, 12);
    return make_pixels(plain.size, [&](int x, int y) {
        const double row = (y + 0.5) / shrink - 0.5;
        const int upper = static_cast<int>(std::floor(row));
        Rgba out = pixel_at(plain, x, y);
        for (int c = 0; c < 3; ++c) {
            out[c] = to_byte(out[c] + strength * std::lerp(pixel_at(glow, x, upper)[c],
                                                           pixel_at(glow, x, upper + 1)[c], row - upper));
        }
        return out;
    });
}

TEST(Postprocess, AddsBloomToWhatGlRendered) {
    const Words common{"--scene", "postprocess",        "--size", "333x361", "--frames",
                       "20",      "--frames-in-flight", "3"};
    Pixels plain;
    Pixels expected;
    for (const Configuration& config : configurations()) {
        if (config.strategy == "copy") {  // Each device's list starts with it.
            plain = render(config, common + Words{"--set", "strength=0"});
            EXPECT_TRUE(shows_the_knot(plain, 19.0 / 60)) << config.name;
            expected = bloom_reference(plain, 1.5);
            ASSERT_FALSE(looks_like(plain, expected, 20, 1000)) << "there is no bloom to check";
        }
        EXPECT_TRUE(looks_like(render(config, common), expected, 2)) << config.name;
    }
}

}  // namespace
}  // namespace clgl::test
