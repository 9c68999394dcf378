// The panels and notices, as they reach the screen. Windows are paused, so that only the overlay changes.
#include <gmock/gmock.h>

#include "demo_window.hpp"
#include "difference.hpp"

namespace clgl::test {
namespace {

// A size that has room for all the panels, and places in it.
const Words roomy{"--size", "1000x720"};
constexpr std::array compare_button{248, 117}, emulated_label{116, 167}, rule_field{220, 605},
    bare_picture{450, 400};

void pause(DemoWindow& window) {
    window.xdotool({"mousemove", "0", "0", "key", "space"});
    ASSERT_TRUE(window.shows_title("paused"));
}

void point_at(const DemoWindow& window, std::array<int, 2> place) {
    window.xdotool({"mousemove", std::to_string(place[0]), std::to_string(place[1])});
}

Pixels part_of(const Pixels& whole, int left, int top, Size size) {
    return make_pixels(size, [&](int x, int y) { return pixel_at(whole, left + x, top + y); });
}

std::size_t differing(const Pixels& a, const Pixels& b) {
    return compare_pixels(a, b).differing_pixels;
}

std::string plain_kernel(const std::string& colour) {
    return "float4 shade(int2 pixel, Frame frame, Input input) { return " + colour + "; }\n";
}

TEST(Overlay, LeavesTwoThirdsOfASmallWindowClearEvenAfterATinyOne) {
    DemoWindow window({"--scene", "gradient", "--size", "400x300"});
    pause(window);
    for (const Size size : {Size{8, 8}, {400, 300}}) {
        window.resize(size);
        ASSERT_TRUE(eventually([&] { return window.screenshot().size == size; }));
    }
    const Pixels with_panel = window.screenshot();
    window.press("h");
    const Pixels bare = window.screenshot();
    EXPECT_THAT(differing(with_panel, bare),
                testing::AllOf(testing::Gt(400 * 300 / 4), testing::Le(400 * 300 / 3)));
    // The panel is translucent: the gradient's green still grows across it.
    EXPECT_GT(pixel_at(with_panel, 380, 199)[1], pixel_at(with_panel, 20, 199)[1] + 10);
    window.quit();
}

TEST(Overlay, ATermExplainsItselfAndLeavesNoMark) {
    DemoWindow window(roomy + Words{"--scene", "gradient"});
    pause(window);
    const Pixels before = window.screenshot();
    point_at(window, emulated_label);
    EXPECT_TRUE(eventually([&] { return differing(window.screen(), before) > 300 * 60; }));
    point_at(window, bare_picture);
    EXPECT_TRUE(eventually([&] { return differing(window.screen(), before) == 0; }));
    window.quit();
}

TEST(Overlay, AnInvalidRuleIsReportedAndShiftsNoControl) {
    DemoWindow window(roomy + Words{"--scene", "life"});
    pause(window);
    const Pixels before = window.screenshot();
    point_at(window, rule_field);
    // The mistake is corrected with editing keys, into another mistake.
    window.xdotool({"click", "1", "sleep", "0.5", "type", "B3/Sq"});
    window.xdotool({"key", "BackSpace", "x", "Return"});
    ASSERT_TRUE(eventually([&] { return window.process().err().find("B3/Sx") != std::string::npos; }))
        << window.process().err();
    point_at(window, bare_picture);
    EXPECT_TRUE(eventually([&] {
        const Pixels now = window.screen();
        return differing(part_of(now, 0, 0, {350, 720}), part_of(before, 0, 0, {350, 720})) == 0 &&
               differing(part_of(now, 350, 0, {650, 100}), part_of(before, 350, 0, {650, 100})) > 3000;
    }));
    window.quit();
}

TEST(Overlay, ABuildErrorShowsWithThePanelHiddenAndAReloadDropsTheFigures) {
    const ScratchFolder folder;
    write_text(folder / "mine.cl", plain_kernel("(float4)(1, 0, 0, 1)"));
    DemoWindow window({"--kernel", folder / "mine.cl", "--size", "400x300", "--no-overlay"});
    const auto flat = [](Rgba colour) { return make_pixels({400, 300}, [&](int, int) { return colour; }); };
    const Pixels red = flat({255, 0, 0, 255});
    ASSERT_TRUE(eventually([&] { return differing(window.screen(), red) == 0; }));
    pause(window);

    write_text(folder / "mine.cl", plain_kernel("nonsense"));
    EXPECT_TRUE(eventually([&] { return differing(window.screen(), red) > 200 * 40; }));
    EXPECT_TRUE(looks_like(window.screenshot(), red));

    write_text(folder / "mine.cl", plain_kernel("(float4)(0, 0, 1, 1)"));
    const Pixels blue = flat({0, 0, 255, 255});
    EXPECT_TRUE(eventually([&] { return differing(window.screen(), blue) == 0; }));
    // No frame of the new kernel has been timed, and none of the old one may count.
    const auto report = window.quit();
    EXPECT_GT(report.at("frames"), 0);
    EXPECT_EQ(report.at("frame_ms").at("p50"), 0);
}

TEST(Overlay, TheComparisonGoesWithItsScene) {
    DemoWindow window(roomy + Words{"--scene", "gradient"});
    pause(window);
    const auto corner = [](const Pixels& whole) { return part_of(whole, 560, 100, {400, 200}); };
    const Pixels bare = corner(window.screenshot());
    point_at(window, compare_button);
    window.xdotool({"click", "1"});
    ASSERT_TRUE(eventually([&] { return differing(corner(window.screen()), bare) > 400 * 190; }));
    point_at(window, bare_picture);
    window.press("2");
    ASSERT_TRUE(window.shows_title("julia"));
    const Pixels with_panel = corner(window.screenshot());
    window.press("h");
    EXPECT_TRUE(looks_like(with_panel, corner(window.screenshot())));
    window.quit();
}

}  // namespace
}  // namespace clgl::test
