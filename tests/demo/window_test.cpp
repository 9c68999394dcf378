// The real window: keys, the mouse, resizing and the overlay.
#include <gmock/gmock.h>

#include "demo_window.hpp"
#include "difference.hpp"
#include "fault_environment.hpp"
#include "picture_file.hpp"

namespace clgl::test {
namespace {

/// A whole gradient frame of this size, whichever frame it is. A resize may take a moment to arrive.
testing::AssertionResult shows_gradient(DemoWindow& window, Size size) {
    Pixels pixels;
    eventually([&] { return (pixels = window.screenshot()).size == size; });
    return looks_like(pixels, gradient_reference(size, pixels.rgba[0]));
}

TEST(Window, SwitchesStrategyAndResizes) {
    DemoWindow window({"--scene", "gradient", "--strategy", "copy", "--size", "320x200", "--no-overlay",
                       "--frames-in-flight", "3"});
    EXPECT_TRUE(shows_gradient(window, {320, 200}));
    for (const auto& [strategy, size] :
         {std::pair{"texture", Size{333, 77}}, {"buffer", {701, 403}}, {"copy", {97, 511}}}) {
        window.press("Tab");
        ASSERT_TRUE(window.shows_title(std::string("gradient by ") + strategy));
        window.resize(size);
        EXPECT_TRUE(shows_gradient(window, size)) << strategy;
    }
    window.press("Tab");
    const auto report = window.quit();
    EXPECT_EQ(report.at("strategy"), "texture");
    EXPECT_EQ(report.at("window_system"), "GLX");
}

TEST(Window, ShowsExactlyTheLastFrameOnGlxAndEgl) {
    const VirtualDisplay display;
    for (const std::string system : {"glx", "egl"}) {
        const ScratchFolder folder;
        const Outcome outcome = run_clgl(
            {"--gl", system, "--gl-debug", "--strategy", "buffer", "--scene", "gradient", "--size", "333x77",
             "--frames", "8", "--no-overlay", "--no-vsync", "--screenshot", folder / "s.png"},
            {"-uWAYLAND_DISPLAY", "DISPLAY=" + display.name()});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, testing::HasSubstr(system == "glx" ? "(GLX)" : "(EGL)"));
        EXPECT_TRUE(looks_like(load_picture(folder / "s.png"), gradient_reference({333, 77}, 7))) << system;
    }
}

TEST(Window, PausesPansAndHidesTheOverlay) {
    DemoWindow window({"--size", "800x600", "--set", "style=bands", "--set", "iterations=16"});
    window.press("space");
    ASSERT_TRUE(window.shows_title("paused"));
    const Pixels with_overlay = window.screenshot();
    window.press("h");
    const Pixels still = window.screenshot();
    const std::size_t covered = compare_pixels(with_overlay, still).differing_pixels;
    EXPECT_GT(covered, 300 * 300);
    EXPECT_LT(covered, still.size.pixels() / 2);
    EXPECT_TRUE(looks_like(window.screenshot(), still));

    // Dragging 100 pixels to the right moves the picture by as much.
    window.xdotool({"mousemove", "500", "300", "sleep", "0.2", "mousedown", "1", "mousemove", "600", "300",
                    "sleep", "0.2", "mouseup", "1"});
    const auto columns = [](const Pixels& from, int left) {
        return make_pixels({700, 600}, [&](int x, int y) { return pixel_at(from, left + x, y); });
    };
    EXPECT_TRUE(eventually(
        [&] { return bool(looks_like(columns(window.screenshot(), 100), columns(still, 0), 1, 200)); }));

    window.press("1");
    EXPECT_TRUE(window.shows_title("gradient"));
    window.quit();
    for (const auto& file : std::filesystem::directory_iterator(window.folder().path())) {
        EXPECT_THAT(file.path().extension(), testing::AnyOf(".png", ".json")) << "a stray file";
    }
}

TEST(Window, TheOverlayLeavesTabAlone) {
    DemoWindow window({"--scene", "julia", "--strategy", "copy", "--size", "640x640"});
    for (const char* title : {"by texture", "by buffer", "by copy"}) {
        // Held long enough for the overlay to see it too.
        window.xdotool({"keydown", "Tab", "sleep", "0.2", "keyup", "Tab", "sleep", "0.2"});
        ASSERT_TRUE(window.shows_title(title));
    }
    window.quit();
}

TEST(Window, OpensOnEglIfTheDriverSharesOnlyThere) {
    DemoWindow window({"--scene", "gradient", "--strategy", "texture", "--size", "200x100", "--no-overlay"},
                      fault_environment("egl-only"));
    EXPECT_TRUE(shows_gradient(window, {200, 100}));
    EXPECT_EQ(window.quit().at("window_system"), "EGL");
}

TEST(Window, AutoMovesOnWhenAResizeRunsOutOfMemory) {
    DemoWindow window({"--scene", "gradient", "--size", "200x100", "--no-overlay"},
                      fault_environment("gpu out-of-memory"));
    EXPECT_TRUE(window.shows_title("by texture"));
    window.resize({900, 700});
    EXPECT_TRUE(window.shows_title("by copy"));
    EXPECT_TRUE(shows_gradient(window, {900, 700}));
    EXPECT_THAT(window.quit().at("rejected").value("texture", ""), testing::HasSubstr("out of"));
}

}  // namespace
}  // namespace clgl::test
