#include "render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "difference.hpp"
#include "picture_file.hpp"

namespace clgl::test {
namespace {

void add_configurations(std::vector<Configuration>& configurations, const std::string& system) {
    const Outcome listing = run_clgl({"devices", "--json", "--headless", "--gl", system});
    const auto survey = nlohmann::json::parse(listing.out);
    for (const auto& platform : survey.at("platforms")) {
        for (const auto& device : platform.at("devices")) {
            Words strategies{"copy"};
            if (device.at("sharing") != "none") strategies = strategies + Words{"buffer", "texture"};
            if (device.at("external_memory") == true && device.at("drives_gl") == true)
                strategies.emplace_back("external");
            for (const std::string& strategy : strategies) {
                configurations.push_back(
                    {strategy,
                     fmt::format("{} on {} ({})", strategy, device.value("name", ""), system),
                     {"--strategy", strategy, "--platform", platform.at("index").dump(), "--device",
                      device.at("index").dump(), "--gl", system}});
            }
        }
    }
}

}  // namespace

const std::vector<Configuration>& configurations() {
    static const std::vector<Configuration> all = [] {
        std::vector<Configuration> found;
        const char* const only = std::getenv("CLGL_TEST_GL");  // scripts/test-windows names wgl.
        add_configurations(found, only != nullptr ? only : "egl");
        if (only == nullptr && std::getenv("DISPLAY") != nullptr) add_configurations(found, "glx");
        // Any device has these three, so a shorter list would let tests pass on nothing.
        if (found.size() < 3) throw std::runtime_error("`clgl devices` shows no device that can share");
        return found;
    }();
    return all;
}

Rendering render_with_report(const Words& arguments, const Words& environment) {
    const ScratchFolder folder;
    const Outcome outcome =
        run_clgl(arguments + Words{"--headless", "--gl-debug", "--screenshot", folder / "shot.png",
                                   "--report", folder / "report.json"},
                 environment);
    if (outcome.status != 0)
        throw std::runtime_error(fmt::format("clgl exited with {}: {}", outcome.status, outcome.err));
    return {outcome, load_picture(folder / "shot.png"),
            nlohmann::json::parse(read_text(folder / "report.json"))};
}

Pixels render(const Configuration& config, const Words& arguments, const Words& environment) {
    Rendering rendering = render_with_report(config.arguments + arguments, environment);
    EXPECT_EQ(rendering.report.at("strategy"), config.strategy);
    return std::move(rendering.pixels);
}

Pixels make_pixels(Size size, const std::function<Rgba(int x, int y)>& colour) {
    Pixels pixels{size, std::vector<std::uint8_t>(size.pixels() * 4)};
    std::uint8_t* next = pixels.rgba.data();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            for (const int channel : colour(x, y)) *next++ = static_cast<std::uint8_t>(channel);
        }
    }
    return pixels;
}

Rgba pixel_at(const Pixels& pixels, int x, int y) {
    const auto [width, height] = pixels.size;
    const auto* pixel =
        &pixels
             .rgba[(std::size_t{4} * std::clamp(y, 0, height - 1)) * width + 4 * std::clamp(x, 0, width - 1)];
    return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

Pixels gradient_reference(Size size, int frame) {
    const auto ramp = [](int place, int length) {
        return static_cast<int>(std::lround(255.0 * place / length));
    };
    return make_pixels(size, [&](int x, int y) {
        return Rgba{frame % 256, ramp(x, size.width), ramp(y, size.height), 255};
    });
}

testing::AssertionResult looks_like(const Pixels& actual, const Pixels& expected, int tolerance,
                                    std::size_t outliers) {
    if (actual.size != expected.size)
        return testing::AssertionFailure()
               << size_text(actual.size) << " instead of " << size_text(expected.size);
    const Difference difference = compare_pixels(actual, expected, tolerance);
    if (difference.differing_pixels <= outliers) return testing::AssertionSuccess();
    return testing::AssertionFailure() << difference.differing_pixels << " of " << actual.size.pixels()
                                       << " pixels differ, by up to " << difference.max_error;
}

std::string size_text(Size size) {
    return fmt::format("{}x{}", size.width, size.height);
}

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace clgl::test
