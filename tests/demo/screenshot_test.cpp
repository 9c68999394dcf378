// gradient and julia on every device and strategy, against plain C++.
#include <complex>
#include <map>
#include <numbers>

#include "picture_file.hpp"
#include "render.hpp"

namespace clgl::test {
namespace {

struct Shot {
    Size size;
    int frames;
    int in_flight;

    [[nodiscard]] Words arguments(const std::string& scene) const {
        return {"--scene",
                scene,
                "--size",
                size_text(size),
                "--frames",
                std::to_string(frames),
                "--frames-in-flight",
                std::to_string(in_flight)};
    }
};

Pixels julia_reference(Size size, int frame, int iterations) {
    const std::complex<double> c(std::sin(2 * std::numbers::pi * frame / 599),
                                 std::sin(2 * std::numbers::pi * frame / 773));
    return make_pixels(size, [&](int x, int y) {
        std::complex<double> z(-1.5 + 3.0 * x / size.width, -1.5 + 3.0 * y / size.height);
        int steps = 0;
        for (; steps < iterations && std::norm(z) < 4; ++steps) z = z * z + c;
        const double t = static_cast<double>(steps) / iterations;
        const auto byte = [](double value) {
            return static_cast<int>(std::lround(255 * std::clamp(value, 0.0, 1.0)));
        };
        return Rgba{byte(t * (2 - t)), byte(0.9 * t * t), byte(0.12 + 2.6 * t - 6.2 * t * t + 4 * t * t * t),
                    255};
    });
}

/// In double precision, with the library's logarithms and a table look-up.
Pixels smooth_julia_reference(Size size, int frame, int iterations) {
    const double swing = std::cos(2 * std::numbers::pi * frame / 4800 + 0.35);
    const std::complex<double> half = std::polar(1.033 + 0.022 * swing * swing, 2.865 + 0.135 * swing) / 2.0;
    const double step = std::max(3.2 / size.width, 1.8 / size.height);
    const std::vector<Rgba> stops{{4, 6, 18},      {10, 20, 56},   {24, 74, 140}, {60, 170, 200},
                                  {235, 245, 235}, {255, 190, 80}, {215, 70, 80}, {70, 20, 80}};
    return make_pixels(size, [&](int x, int y) {
        std::complex<double> z(step * (x - size.width / 2.0), step * (y - size.height / 2.0));
        double nearest = std::norm(z);
        int steps = 0;
        for (; steps < iterations && std::norm(z) < 256; ++steps) {
            z = z * z + half * (1.0 - half);
            nearest = std::min(nearest, std::norm(z));
        }
        const double t =
            std::max(steps + 3 - std::log2(std::log2(std::max(std::norm(z), 256.0))), 0.0) / iterations;
        const double place = std::clamp(8 * std::sqrt(t) - 1, 0.0, 6.99999);
        const auto stop = static_cast<std::size_t>(place);
        const auto channel = [&](int index, double glow) {
            const double base =
                std::lerp(stops[stop][index], stops[stop + 1][index], place - std::floor(place));
            return static_cast<int>(
                std::lround(std::min(base + glow * std::pow(t, 4) / (1 + 400 * nearest), 255.0)));
        };
        return Rgba{channel(0, 185), channel(1, 170), channel(2, 70), 255};
    });
}

TEST(Screenshot, SmoothJuliaMatchesTheReference) {
    const Shot shot{{333, 177}, 41, 2};
    const Pixels expected = smooth_julia_reference(shot.size, shot.frames - 1, 128);
    for (const Configuration& config : configurations()) {
        // Next to the set itself, the rounding of single precision grows with every step.
        EXPECT_TRUE(
            looks_like(render(config, shot.arguments("julia")), expected, 1, shot.size.pixels() / 200))
            << config.name;
    }
}

TEST(Screenshot, GradientIsExactlyTheLastFrame) {
    // Fewer frames than are in flight, a count that leaves the ring part-full, and one past 255.
    for (const Shot& shot :
         {Shot{{1, 1}, 1, 3}, {{333, 77}, 260, 2}, {{1921, 1081}, 4, 3}, {{16384, 3}, 2, 1}}) {
        const Pixels expected = gradient_reference(shot.size, shot.frames - 1);
        for (const Configuration& config : configurations()) {
            if (config.strategy == "texture" && shot.size.width > 8192)
                continue;  // Beyond some devices' images.
            EXPECT_TRUE(looks_like(render(config, shot.arguments("gradient")), expected))
                << config.name << ' ' << size_text(shot.size);
        }
    }
}

TEST(Screenshot, JuliaMatchesTheReferenceAndStrategiesAgree) {
    for (const auto& [shot, iterations] :
         {std::pair{Shot{{1, 1}, 2, 2}, 16}, {{{333, 77}, 41, 3}, 25}, {{{1921, 1081}, 3, 1}, 16}}) {
        const Pixels expected = julia_reference(shot.size, shot.frames - 1, iterations);
        Pixels by_copy;  // Each device's list starts with it.
        for (const Configuration& config : configurations()) {
            SCOPED_TRACE(config.name + ' ' + size_text(shot.size));
            const Pixels pixels =
                render(config, shot.arguments("julia") + Words{"--set", "style=bands", "--set",
                                                               "iterations=" + std::to_string(iterations)});
            // In single precision, a point right on the escape circle can take one step more or less.
            EXPECT_TRUE(looks_like(pixels, expected, 1, shot.size.pixels() / 5000));
            if (config.strategy == "copy") by_copy = pixels;
            EXPECT_TRUE(looks_like(pixels, by_copy, 1));
        }
    }
}

TEST(Screenshot, EachSampleOpensOnItsStrategy) {
    for (const auto& [program, strategy] : std::map<std::string, std::string>{
             {"texture_share", "texture"}, {"buffer_share", "buffer"}, {"copy_fallback", "copy"}}) {
        const ScratchFolder folder;
        const Outcome outcome = run({built("bin/" + program), "--headless", "--scene", "gradient", "--size",
                                     "40x30", "--frames", "3", "--screenshot", folder / "é shot.PNG"});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_NE(outcome.out.find("by " + strategy), std::string::npos) << outcome.out;
        EXPECT_TRUE(looks_like(load_picture(folder / "é shot.PNG"), gradient_reference({40, 30}, 2)));
    }
}

}  // namespace
}  // namespace clgl::test
