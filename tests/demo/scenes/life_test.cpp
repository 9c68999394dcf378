// Scene `life` on every device and strategy, against plain C++.
#include "demo_window.hpp"

namespace clgl::test {
namespace {

constexpr Rgba living{255, 255, 255, 255};
constexpr Rgba dead{0, 0, 0, 255};

/// One pixel for each cell, without the colours that show its age.
Pixels cells_of(const Pixels& shown, int cell = 1) {
    const Size grid{(shown.size.width + cell - 1) / cell, (shown.size.height + cell - 1) / cell};
    return make_pixels(
        grid, [&](int x, int y) { return pixel_at(shown, x * cell, y * cell)[0] >= 128 ? living : dead; });
}

Pixels evolved(Pixels cells, int generations, std::string_view births, std::string_view survivals) {
    const auto [width, height] = cells.size;
    const auto lives = [&, width = width, height = height](int x, int y) {
        return pixel_at(cells, (x + width) % width, (y + height) % height) == living;
    };
    while (generations-- > 0) {
        cells = make_pixels({width, height}, [&](int x, int y) {
            char neighbours = '0';
            for (int i = 0; i < 9; ++i) neighbours += i != 4 && lives(x + i % 3 - 1, y + i / 3 - 1) ? 1 : 0;
            return (lives(x, y) ? survivals : births).find(neighbours) != std::string_view::npos ? living
                                                                                                 : dead;
        });
    }
    return cells;
}

std::size_t population(const Pixels& cells) {
    return (std::ranges::count(cells.rgba, 255) - cells.size.pixels()) / 3;
}

TEST(Life, FollowsItsRuleOnATorus) {
    // Under this rule nothing changes, so it shows the cells that the seed sows.
    const Words common{"--scene", "life", "--size", "211x100", "--set", "cell=3", "--set", "seed=7"};
    const Pixels sown = cells_of(render_with_report(common + Words{"--set", "rule=B/S012345678"}).pixels, 3);
    EXPECT_NEAR(population(sown), sown.size.pixels() / 4.0, sown.size.pixels() / 25.0);

    const Pixels conway = evolved(sown, 30, "3", "23");
    const Pixels high_life = evolved(sown, 11, "36", "23");
    for (const Configuration& config : configurations()) {
        EXPECT_TRUE(looks_like(cells_of(render(config, common + Words{"--frames", "30"}), 3), conway))
            << config.name;
        EXPECT_TRUE(
            looks_like(cells_of(render(config, common + Words{"--frames", "11", "--set", "rule=b36/s23"}), 3),
                       high_life))
            << config.name;
    }
}

TEST(Life, CellsDrawnInAWindowSurviveASwitchOfStrategy) {
    DemoWindow window({"--scene", "life", "--size", "200x100", "--no-overlay", "--strategy", "copy", "--set",
                       "seed=0", "--set", "cell=1", "--set", "rule=B/S012345678"});
    window.xdotool({"mousemove", "50", "20", "sleep", "0.2", "mousedown", "1"});
    const Pixels expected = make_pixels({200, 100}, [](int x, int y) {
        return std::abs(x - 50) <= 1 && std::abs(y - 20) <= 1 ? living : dead;
    });
    EXPECT_TRUE(eventually([&] { return bool(looks_like(cells_of(window.screenshot()), expected)); }));
    window.xdotool({"mouseup", "1"});
    for (const char* title : {"by texture", "by buffer"}) {
        window.press("Tab");
        ASSERT_TRUE(window.shows_title(title));
        EXPECT_TRUE(looks_like(cells_of(window.screenshot()), expected)) << title;
    }
    window.quit();
}

}  // namespace
}  // namespace clgl::test
