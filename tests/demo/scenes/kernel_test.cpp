// The user's own kernel and picture.
#include <gmock/gmock.h>

#include <random>

#include "demo_window.hpp"
#include "picture_file.hpp"

namespace clgl::test {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;

std::string shade_returning(const std::string& value) {
    return "float4 shade(int2 pixel, Frame frame, Input input) {\n    return " + value + ";\n}\n";
}

class UserKernel : public testing::Test {
protected:
    const ScratchFolder folder;
    const std::string file = folder / "my kernel é.CL";
};

TEST_F(UserKernel, SeesThePixelAndTheFrame) {
    write_text(file,
               shade_returning(
                   "(float4)(frame.index, pixel.x + frame.size.y, pixel.y + frame.time * 60, 255) / 255"));
    const Pixels expected = make_pixels({101, 77}, [](int x, int y) { return Rgba{4, x + 77, y + 4, 255}; });
    for (const Configuration& config : configurations())
        EXPECT_TRUE(
            looks_like(render(config, {"--kernel", file, "--size", "101x77", "--frames", "5"}), expected))
            << config.name;
}

TEST_F(UserKernel, ReadsThePictureExactlyAndClampsAtItsEdges) {
    const Pixels picture = make_pixels({67, 33}, [random = std::mt19937(9)](int, int) mutable {
        Rgba colour{};
        for (int& channel : colour) channel = static_cast<int>(random() % 256);
        return colour;
    });
    save_png(folder / "in.png", picture);
    write_text(file, shade_returning("input_at(input, pixel * 2 - 9)"));
    const Pixels expected =
        make_pixels(picture.size, [&](int x, int y) { return pixel_at(picture, x * 2 - 9, y * 2 - 9); });
    for (const Configuration& config : configurations())
        EXPECT_TRUE(looks_like(render(config, {"--kernel", file, "--image", folder / "in.png"}), expected))
            << config.name;
}

TEST_F(UserKernel, MayBeSavedOnWindowsAndUseAnyNames) {
    write_text(folder / "tint.h",
               "\xEF\xBB\xBF#define LANES 0.2f\r\nfloat put_pixel(float x) { return 2 * x; }");
    write_text(file,
               "\xEF\xBB\xBF// Größe\r\n#include \"tint.h\"\r\nfloat4 shade(int2 p, Frame f, Input i) {\r\n"
               "    return (float4)(LANES, put_pixel(LANES), 7, 1);\r\n} // No line end follows.");
    EXPECT_TRUE(looks_like(render_with_report({"--kernel", file, "--size", "9x9"}).pixels,
                           make_pixels({9, 9}, [](int, int) {
                               return Rgba{51, 102, 255, 255};
                           })));
}

TEST_F(UserKernel, AMistakeNamesTheFileAndLineAndWritesNothing) {
    for (const auto& [source, message] : {std::pair{shade_returning("nonsense"), file + ":2:12"},
                                          {"float4 tint(void) { return 0; }", "must define float4 shade("}}) {
        write_text(file, source);
        const Outcome outcome =
            run_clgl({"--headless", "--kernel", file, "--screenshot", folder / "out.png"});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
    }
}

TEST_F(UserKernel, ReloadsInAWindowAndOutlivesAMistake) {
    const auto save_by_renaming = [&](const std::string& source) {
        write_text(folder / "draft", source);
        std::filesystem::rename(folder / "draft", file);
    };
    save_by_renaming(shade_returning("(float4)(1, 0, 0, 1)"));
    DemoWindow window({"--kernel", file, "--size", "64x64", "--no-overlay"});
    const auto colour = [&] { return pixel_at(window.screenshot(), 9, 9); };
    EXPECT_EQ(colour(), (Rgba{255, 0, 0, 255}));

    save_by_renaming(shade_returning("nonsense"));
    EXPECT_TRUE(eventually([&] { return window.process().err().find(file + ":2:12") != std::string::npos; }));
    window.press("Tab");  // Another strategy needs another build, which must be of the last good source.
    ASSERT_TRUE(window.shows_title("by texture"));
    EXPECT_EQ(colour(), (Rgba{255, 0, 0, 255}));

    save_by_renaming(shade_returning("(float4)(0, 0, 1, 1)"));
    EXPECT_TRUE(eventually([&] { return colour() == Rgba{0, 0, 255, 255}; }));
    window.quit();
}

/// The state moves one pixel to the right in each frame, and gains what no 8-bit picture could hold.
constexpr const char* conveyor = R"(
    float4 next_state(const int2 pixel, Frame frame, Input input) {
        return state_at(input, pixel - (int2)(1, 0)) + (float4)(1000, -pixel.y, pixel.x, 0);
    })";

TEST_F(UserKernel, KeepsUnclampedStateFromFrameToFrame) {
    write_text(folder / "conveyor.h", conveyor);
    write_text(file,
               "#include \"conveyor.h\"\n" +
                   shade_returning(
                       "state_at(input, pixel) * (float4)(0.001f, -1, 1, 0) / 255 + (float4)(0, 0, 0, 1)"));
    const Pixels expected = make_pixels({37, 21}, [](int x, int y) {
        int columns = 0;
        for (int ago = 0; ago < 5; ++ago) columns += std::max(x - ago, 0);
        return Rgba{5, 5 * y, columns, 255};
    });
    for (const Configuration& config : configurations())
        EXPECT_TRUE(
            looks_like(render(config, {"--kernel", file, "--size", "37x21", "--frames", "5"}), expected))
            << config.name;
}

TEST_F(UserKernel, MayUseTheNamesOfTheStateForOtherThings) {
    for (
        const std::string& start : {
            "// float4 next_state(int2 pixel, Frame frame, Input input) calls state_at(input, pixel).\n"
            "/*\n#pragma clgl parameter nonsense */\n"
            "#define buttons 2\n"
            "float value(void) { float next_state = 0.1f, state_at = buttons; return next_state * state_at; }\n"s,
            "uint next_state(uint seed) { return seed + 1; }\n"
            "float state_at(int i) { return next_state(i) * 0.1f; }\n"
            "float value(void) { return state_at(1); }\n"s,
            "#if 0"s + conveyor + "\n#endif\nconstant float next_state = 0.2f;\n#define value() next_state\n",
        }) {
        write_text(file, start + shade_returning("(float4)(value(), 0, 0, 1)"));
        EXPECT_EQ(pixel_at(render_with_report({"--kernel", file, "--size", "4x4"}).pixels, 1, 1),
                  (Rgba{51, 0, 0, 255}))
            << start;
    }
}

TEST_F(UserKernel, DeclaresParametersForSet) {
    write_text(file,
               "#pragma clgl parameter float step = 0.2f in -1..1.5 // a built-in's name\r\n"
               "  # pragma clgl parameter int count=7 in 0 .. 255\r\n" +
                   shade_returning("(float4)(frame.step, frame.count / 255.0f, frame.buttons, 1)"));
    const Words run{"--headless", "--kernel", file, "--size", "4x4"};
    EXPECT_EQ(pixel_at(render_with_report(run).pixels, 1, 1), (Rgba{51, 7, 0, 255}));
    EXPECT_EQ(
        pixel_at(render_with_report(run + Words{"--set", "step=0.4", "--set", "count=99"}).pixels, 1, 1),
        (Rgba{102, 99, 0, 255}));
    for (const auto& [setting, message] : {std::pair{"step=nan", "it takes -1..1.5"},
                                           {"count=256", "it takes 0..255"},
                                           {"speed=1", "it has step=-1..1.5 count=0..255"}}) {
        const Outcome outcome = run_clgl(run + Words{"--set", setting});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

TEST_F(UserKernel, AMalformedParameterNamesItsLine) {
    for (const auto& [declaration, message] :
         {std::pair{"float a 1", "write it like"},
          {"int a = 1 in 0..2.5", "0..2.5 is not a range"},
          {"float a = 3 in 0..2", "a cannot be '3'"},
          {"float time = 1 in 0..2", "Frame already has a member 'time'"}}) {
        write_text(file, "\n#pragma clgl parameter "s + declaration + "\n" + shade_returning("0"));
        const Outcome outcome = run_clgl({"--headless", "--kernel", file, "--set", "a=1"});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(file + ":2:1: error: " + message));
    }
}

TEST_F(UserKernel, InAWindowTheLastGoodOneOutlivesABrokenHeaderAndAChangeOfScene) {
    write_text(folder / "red.h", "#pragma once\n#define RED 1");
    write_text(file, "#include \"red.h\"\n" + shade_returning("(float4)(RED, 0, 0, 1)"));
    DemoWindow window({"--kernel", file, "--size", "64x64", "--no-overlay"});
    EXPECT_EQ(pixel_at(window.screenshot(), 9, 9), (Rgba{255, 0, 0, 255}));
    write_text(folder / "red.h", "#define RED nonsense");
    window.press("1");
    ASSERT_TRUE(window.shows_title("gradient"));
    window.press("7");
    ASSERT_TRUE(window.shows_title("kernel"));
    EXPECT_EQ(pixel_at(window.screenshot(), 9, 9), (Rgba{255, 0, 0, 255}));
    EXPECT_THAT(window.process().err(), HasSubstr("nonsense"));
    window.quit();
}

TEST_F(UserKernel, InAWindowStateOutlivesAStrategyButNotAResizeOrAReload) {
    // Red remembers a click of the right button.
    const auto save = [&](const std::string& blue) {
        write_text(file,
                   "float4 next_state(int2 pixel, Frame frame, Input input) {\n"
                   "    return frame.buttons == 2 ? (float4)1 : state_at(input, pixel);\n}\n" +
                       shade_returning("(float4)(state_at(input, pixel).x, 0, " + blue + ", 1)"));
    };
    save("0");
    DemoWindow window({"--kernel", file, "--size", "64x64", "--no-overlay"});
    const auto shows = [&](int red, int blue) {
        return eventually([&] { return pixel_at(window.screenshot(), 9, 9) == Rgba{red, 0, blue, 255}; });
    };
    const auto click = [&] {
        window.xdotool({"mousemove", "20", "20", "click", "3"});
        EXPECT_TRUE(shows(255, 0));
    };
    ASSERT_TRUE(shows(0, 0));
    click();
    window.press("Tab");
    ASSERT_TRUE(window.shows_title("by texture"));
    EXPECT_TRUE(shows(255, 0));
    window.resize({80, 64});
    EXPECT_TRUE(shows(0, 0));
    click();
    save("1");
    EXPECT_TRUE(shows(0, 255));
    window.quit();
}

TEST_F(UserKernel, EachExampleMoves) {
    int examples = 0;
    for (const auto& example : std::filesystem::directory_iterator(built("share/clgl/kernels"))) {
        const auto frame = [&](const char* count) {
            return render_with_report({"--kernel", example.path(), "--size", "160x90", "--frames", count})
                .pixels;
        };
        EXPECT_FALSE(looks_like(frame("1"), frame("20"), 8, 100)) << example;
        ++examples;
    }
    EXPECT_EQ(examples, 5);
}

}  // namespace
}  // namespace clgl::test
