// Scene `filter` on every device and strategy, against plain C++.
#include <algorithm>
#include <cmath>
#include <random>

#include "picture_file.hpp"
#include "reference_filters.hpp"
#include "render.hpp"

namespace clgl::test {
namespace {

Pixels sobel_reference(const Pixels& in) {
    return make_pixels(in.size, [&](int x, int y) {
        Rgba out = pixel_at(in, x, y);
        for (int c = 0; c < 3; ++c) {
            double across = 0;
            double down = 0;
            for (int dy = -1; dy <= 1; ++dy) {
                for (int dx = -1; dx <= 1; ++dx) {
                    across += dx * (dy == 0 ? 2 : 1) * pixel_at(in, x + dx, y + dy)[c];
                    down += dy * (dx == 0 ? 2 : 1) * pixel_at(in, x + dx, y + dy)[c];
                }
            }
            out[c] = to_byte(std::hypot(across, down));
        }
        return out;
    });
}

Pixels sharpen_reference(const Pixels& in, const Pixels& blurred) {
    return make_pixels(in.size, [&](int x, int y) {
        Rgba out = pixel_at(in, x, y);
        for (int c = 0; c < 3; ++c) out[c] = to_byte(out[c] + 1.5 * (out[c] - pixel_at(blurred, x, y)[c]));
        return out;
    });
}

class Filter : public testing::Test {
protected:
    Filter() { save_png(file, picture); }

    /// Not a whole number of lanes wide. Low in contrast, so that few results are clamped.
    const Pixels picture = make_pixels({83, 41}, [random = std::mt19937(5)](int x, int y) mutable {
        const auto noisy = [&](int base) { return base + static_cast<int>(random() % 40); };
        return Rgba{noisy(2 * x), noisy(4 * y), noisy(100), 255};
    });
    const ScratchFolder folder;
    const std::string file = folder / "in.png";
};

TEST_F(Filter, EachFilterMatchesTheReference) {
    const Pixels blurred = gaussian_blur(gaussian_blur(picture, {1, 0}, 4), {0, 1}, 4);
    const struct {
        const char* filter;
        Pixels expected;
        int tolerance;
    } cases[] = {{"none", picture, 0},
                 {"sobel", sobel_reference(picture), 1},
                 {"blur", blurred, 1},
                 {"sharpen", sharpen_reference(picture, blurred), 2}};
    for (const Configuration& config : configurations()) {
        for (const auto& [filter, expected, tolerance] : cases) {
            const Words arguments{"--image", file,      "--set", std::string("filter=") + filter,
                                  "--set",   "radius=4"};
            EXPECT_TRUE(looks_like(render(config, arguments), expected, tolerance))
                << filter << ", " << config.name;
        }
    }
}

TEST_F(Filter, SobelRunsOverTheLiveJuliaSet) {
    const Words common{"--size", "333x77", "--frames", "40"};
    for (const Configuration& config : configurations()) {
        const Pixels julia = render(
            config, common + Words{"--scene", "julia", "--set", "style=bands", "--set", "iterations=16"});
        EXPECT_TRUE(looks_like(render(config, common + Words{"--scene", "filter", "--set", "source=julia"}),
                               sobel_reference(julia), 1))
            << config.name;
    }
}

TEST_F(Filter, TheHiddenColourOfTransparentPixelsDrawsNoEdge) {
    save_png(file, make_pixels({20, 3}, [](int x, int) {
                 return x < 10 ? Rgba{90, 90, 90, 255} : Rgba{255, 0, 255, 0};
             }));
    EXPECT_EQ(pixel_at(render_with_report({"--image", file}).pixels, 9, 1), (Rgba{0, 0, 0, 255}));
}

TEST_F(Filter, TheSliderHasTheOriginalOnItsLeft) {
    const Pixels shown = render_with_report({"--image", file, "--set", "split=0.5"}).pixels;
    const Pixels after = sobel_reference(picture);
    const Pixels expected = make_pixels(picture.size, [&](int x, int y) {
        const bool near_slider = std::abs(x - 42) <= 8;
        return pixel_at(near_slider ? shown : x < 42 ? picture : after, x, y);
    });
    EXPECT_TRUE(looks_like(shown, expected, 1));
    EXPECT_EQ(pixel_at(shown, 42, 0), (Rgba{255, 255, 255, 255}));
}

TEST_F(Filter, ALargerPictureIsAveragedAndKeepsItsShape) {
    save_png(file, make_pixels({166, 82}, [&](int x, int y) {
                 Rgba colour = pixel_at(picture, x / 2, y / 2);
                 colour[2] += (x + y) % 2 == 0 ? 50 : -50;
                 return colour;
             }));
    const Pixels expected = make_pixels({83, 61}, [&](int x, int y) {
        return y >= 10 && y < 51 ? pixel_at(picture, x, y - 10) : Rgba{0, 0, 0, 255};
    });
    EXPECT_TRUE(looks_like(
        render_with_report({"--image", file, "--size", "83x61", "--set", "filter=none"}).pixels, expected));
}

}  // namespace
}  // namespace clgl::test
