// The demo ends when it is asked to, whatever the device is doing, and explains a crash.
#include <gmock/gmock.h>

#include <csignal>

#include "close_button.hpp"
#include "picture_file.hpp"
#include "render.hpp"

namespace clgl::test {
namespace {

class Quitting : public testing::Test {
protected:
    /// A demo that records into the folder, so that a test can tell how far it has got.
    Process& start(const Words& arguments, const Words& environment = {}) {
        return demo_.emplace(Words{built("bin/clgl"), "--size", "4x4", "--frames-in-flight", "1", "--report",
                                   "r.json", "--record", "f%d.png"} +
                                 arguments,
                             Words{"-uWAYLAND_DISPLAY", "-C" + folder.path().string()} + environment);
    }
    /// Returns once frame 0 is done. Frame 1 never is.
    Process& start_endless_kernel(const Words& arguments, const Words& environment = {}) {
        write_text(folder / "k.cl",
                   "float4 shade(int2 pixel, Frame frame, Input input) {\n"
                   "    for (volatile int spin = frame.index; spin > 0;) {}\n"
                   "    return (float4)(0, 1, 0, 1);\n}\n");
        Process& demo = start(Words{"--kernel", "k.cl"} + arguments, environment);
        EXPECT_TRUE(appears("f0.png")) << demo.err();
        return demo;
    }
    [[nodiscard]] bool appears(const std::string& name) const {
        return eventually([&] { return std::filesystem::exists(folder / name); });
    }
    /// It must end with its report written. Returns the number of frames in that.
    int frames_at_exit(Process& demo) const {
        if (!appears("r.json")) kill(demo.id(), SIGKILL);
        const Outcome outcome = demo.wait();
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::json::parse(read_text(folder / "r.json")).at("frames");
    }

    ScratchFolder folder;

private:
    std::optional<Process> demo_;
};

TEST_F(Quitting, AHangUpWritesEverything) {
    Process& demo =
        start({"--headless", "--scene", "gradient", "--frames", "2000000000", "--screenshot", "s.png"});
    ASSERT_TRUE(appears("f0.png"));
    // One from the shell and one from the kernel.
    kill(demo.id(), SIGHUP);
    kill(demo.id(), SIGHUP);
    const int frames = frames_at_exit(demo);
    EXPECT_TRUE(looks_like(load_picture(folder / "s.png"), gradient_reference({4, 4}, frames - 1)));
    EXPECT_EQ(read_text(folder / ("f" + std::to_string(frames - 1) + ".png")), read_text(folder / "s.png"));
}

TEST_F(Quitting, ASignalEndsAnEndlessKernel) {
    Process& demo = start_endless_kernel({"--headless", "--screenshot", "s.png", "--trace", "t.json"});
    kill(demo.id(), SIGTERM);
    EXPECT_EQ(frames_at_exit(demo), 1);
    EXPECT_EQ(read_text(folder / "s.png"), read_text(folder / "f0.png"));
    EXPECT_THAT(read_text(folder / "t.json"), testing::HasSubstr("enqueue"));
}

TEST_F(Quitting, EscapeAndTheCloseButtonEndAnEndlessKernel) {
    const VirtualDisplay display;
    const Words there{"DISPLAY=" + display.name()};
    for (const bool by_key : {true, false}) {
        std::filesystem::remove(folder / "f0.png");
        std::filesystem::remove(folder / "r.json");
        Process& demo = start_endless_kernel({"--no-overlay"}, there);
        const unsigned long window = std::stoul(run({"xdotool", "search", "--name", "^clgl: "}, there).out);
        if (by_key) {
            run({"xdotool", "windowfocus", "--sync", std::to_string(window), "key", "Escape"}, there);
        } else {
            click_close_button(display.name(), window);
        }
        EXPECT_EQ(frames_at_exit(demo), 1);
    }
}

TEST_F(Quitting, ACrashInAKernelIsExplained) {
    // The second frame reads a wild address, or runs off the end of the stack. With Clang at hand, that
    // array would be refused beforehand, so the PATH holds only the linker that PoCL needs.
    std::filesystem::create_directory(folder / "bin");
    std::filesystem::create_symlink("/usr/bin/ld", folder / "bin/ld");
    for (const std::string slip : {"*(global volatile float*)(size_t)frame.index", "deep[frame.index]"}) {
        write_text(folder / "k.cl",
                   "float4 shade(int2 pixel, Frame frame, Input input) {\n"
                   "    if (frame.index == 0) return 0;\n" +
                       std::string(slip[0] == 'd' ? "volatile float deep[1L << 36];\n" : "") + "    return " +
                       slip + ";\n}\n");
        const Outcome outcome =
            start({"--headless", "--device", "cpu", "--kernel", "k.cl"}, {"PATH=" + folder / "bin"}).wait();
        EXPECT_EQ(outcome.status, 1) << outcome.err;
        EXPECT_THAT(outcome.err,
                    testing::AllOf(testing::HasSubstr("'k.cl' crashed"), testing::HasSubstr("Oclgrind")));
    }
}

}  // namespace
}  // namespace clgl::test
