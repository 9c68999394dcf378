#include <gmock/gmock.h>

#include "picture_file.hpp"
#include "render.hpp"

namespace clgl::test {

TEST(Backdrop, HidesTheColourOfTransparentPixelsInAWindowOnly) {
    const ScratchFolder folder;
    const VirtualDisplay display;
    const Pixels reds{{3, 1}, {250, 0, 0, 0, 250, 0, 0, 128, 250, 0, 0, 255}};
    save_png(folder / "in.png", reds);
    const auto shown = [&](const char* mode) {
        const Outcome outcome =
            run_clgl({mode, "--image", folder / "in.png", "--set", "filter=none", "--set", "split=0",
                      "--size", "3x1", "--frames", "1", "--screenshot", folder / "out.png"},
                     {"-uWAYLAND_DISPLAY", "DISPLAY=" + display.name()});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return load_picture(folder / "out.png");
    };
    // The first square of the checkerboard is a grey of 51.
    EXPECT_TRUE(
        looks_like(shown("--no-overlay"), {{3, 1}, {51, 51, 51, 255, 151, 25, 25, 255, 250, 0, 0, 255}}, 1));
    EXPECT_EQ(shown("--headless").rgba, reds.rgba);
}

}  // namespace clgl::test
