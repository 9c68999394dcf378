// The user's own kernel and picture.
#include <gmock/gmock.h>

#include <random>

#include "demo_window.hpp"
#include "picture_file.hpp"

namespace clgl::test {
namespace {

using testing::HasSubstr;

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
    for (const Route& route : routes())
        EXPECT_TRUE(
            looks_like(render(route, {"--kernel", file, "--size", "101x77", "--frames", "5"}), expected))
            << route.name;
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
    for (const Route& route : routes())
        EXPECT_TRUE(looks_like(render(route, {"--kernel", file, "--image", folder / "in.png"}), expected))
            << route.name;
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
    EXPECT_EQ(examples, 3);
}

}  // namespace
}  // namespace clgl::test
