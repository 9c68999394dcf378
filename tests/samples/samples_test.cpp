// The three samples as this project builds them. scripts/check-samples builds each alone.
#include <gmock/gmock.h>

#include "difference.hpp"
#include "fault_environment.hpp"
#include "picture_file.hpp"

namespace clgl::test {
namespace {

using testing::HasSubstr;

class Sample : public testing::TestWithParam<std::string> {
protected:
    /// It runs in a folder with nothing in it.
    [[nodiscard]] Process start(Words arguments, Words environment = {}) const {
        arguments.insert(arguments.begin(), built("bin/" + GetParam() + "_sample"));
        environment.insert(environment.begin(), {"-uWAYLAND_DISPLAY", "-C" + folder.path().string(),
                                                 "DISPLAY=" + display().name()});
        return Process(arguments, environment);
    }

    /// The size fills no whole work-group, and the frame is far enough in to differ from its neighbours.
    void expect_reference(const Words& environment = {}) const {
        const Outcome outcome =
            start({"--size", "333x187", "--frames", "8", "--screenshot", "shot.png"}, environment).wait();
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        ASSERT_EQ(run({built("bin/aurora_reference"), "333", "187", "7", folder / "expected.png"}).status, 0);
        EXPECT_LE(compare_pixels(load_picture(folder / "shot.png"), load_picture(folder / "expected.png"))
                      .max_error,
                  1);
    }

    static std::string xdotool(Words words) {
        words.insert(words.begin(), "xdotool");
        return run(words, {"DISPLAY=" + display().name()}).out;
    }

    static const VirtualDisplay& display() {
        static const VirtualDisplay server;
        return server;
    }

    ScratchFolder folder;
};

TEST_P(Sample, DrawsTheReferencePicture) {
    expect_reference();
}

TEST_P(Sample, DrawsItOnBareGl33) {
    expect_reference({"MESA_GL_VERSION_OVERRIDE=3.3", "MESA_EXTENSION_OVERRIDE=-GL_ARB_buffer_storage"});
}

TEST_P(Sample, ShowsTheFrameTimeFollowsResizesAndQuitsCleanly) {
    Process sample = start({"--size", "64x48"});
    std::string window;
    ASSERT_TRUE(eventually([&] {
        window = xdotool({"search", "--name", '^' + GetParam() + ": [0-9.]+ ms a frame$"});
        return !window.empty();
    })) << sample.err();
    window.pop_back();
    for (const char* width : {"201", "1", "97"}) xdotool({"windowsize", "--sync", window, width, "55"});
    xdotool({"windowfocus", "--sync", window, "keydown", "Escape"});
    const Outcome outcome = sample.wait();
    xdotool({"keyup", "Escape"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_P(Sample, NamesWhatIsWrong) {
    const auto expect = [&](const Words& arguments, const Words& environment, int status, const char* text) {
        const Outcome outcome = start(arguments, environment).wait();
        EXPECT_EQ(outcome.status, status) << text;
        EXPECT_THAT(outcome.err, HasSubstr(text));
    };
    expect({"--frames", "3x"}, {}, 2, "Bad --frames 3x");
    expect({"--size", "0x9"}, {}, 2, "Bad --size 0x9");
    expect({"--screenshot"}, {}, 2, "Bad --screenshot");
    expect({"--size", "8x8", "--screenshot", "absent/shot.png"}, {}, 2, "Cannot write absent/shot.png");
    expect({"--device", "30", "--frames", "1"}, {}, 3, "no such OpenCL device");
    expect({"--frames", "1"}, {"DISPLAY="}, 3, "no display");
}

class SharingSample : public Sample {};

TEST_P(SharingSample, WaitsByItselfWithoutGlEvent) {
    expect_reference(fault_environment("no-gl-event"));
}

TEST_P(SharingSample, MovesToEglWhereGlxIsRefused) {
    expect_reference(fault_environment("egl-only"));
}

TEST_P(SharingSample, SaysWhyTheDriverRefuses) {
    const Outcome outcome = start({"--frames", "1"}, fault_environment("refuse-sharing")).wait();
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("clCreateContext gave error"), HasSubstr("clgl exec")));
}

TEST_P(SharingSample, NamesACallThatFails) {
    const Outcome outcome = start({"--frames", "1"}, fault_environment("error-9999")).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("clEnqueueAcquireGLObjects.* gave error -9999"));
}

const auto by_name = [](const auto& info) { return info.param; };
INSTANTIATE_TEST_SUITE_P(, Sample, testing::Values("texture_share", "buffer_share", "copy_fallback"),
                         by_name);
INSTANTIATE_TEST_SUITE_P(, SharingSample, testing::Values("texture_share", "buffer_share"), by_name);

}  // namespace
}  // namespace clgl::test
