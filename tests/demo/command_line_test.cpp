// Options, reports, and what happens when something is wrong.
#include <gmock/gmock.h>

#include <csignal>

#include "picture_file.hpp"
#include "render.hpp"

namespace clgl::test {
namespace {

using testing::HasSubstr;

void expect_refusal(const Words& arguments, int status, const std::string& cause,
                    const Words& environment = {}) {
    const Outcome outcome = run_clgl(Words{"--headless"} + arguments, environment);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
}

TEST(CommandLine, BadInputIsNamed) {
    expect_refusal({"--bogus"}, 2, "--bogus");
    expect_refusal({"--strategy", "magic"}, 2, "texture");
    expect_refusal({"--scene", "teapot"}, 2, "gradient, julia");
    expect_refusal({"--set", "iterations=0"}, 2, "1..4096");
    expect_refusal({"--set", "iterations=3x"}, 2, "1..4096");
    expect_refusal({"--set", "speed=3"}, 2, "iterations");
    expect_refusal({"--frames", "0"}, 2, "--frames");
    expect_refusal({"--frames-in-flight", "4"}, 2, "--frames-in-flight");
    for (const char* size : {"0x10", "10x0", "10", "-4x4", "3x4x5", "99999999999x1"})
        expect_refusal({"--size", size}, 2, "is not a size");
    expect_refusal({"--size", "100000x100000"}, 2, "each side must be");
    expect_refusal({"--screenshot", "/no/such/folder/a.png"}, 2, "/no/such/folder");
    expect_refusal({"--device", "no such card"}, 2, "--platform 0 --device 0");
    expect_refusal({"devices"}, 2, "put it after");
}

TEST(CommandLine, MissingDriversAreNamed) {
    const ScratchFolder empty;
    expect_refusal({}, 3, "pocl-opencl-icd",
                   {"-uOCL_ICD_FILENAMES", "OCL_ICD_VENDORS=" + empty.path().string()});
    expect_refusal({}, 3, "libegl-mesa0", {"__EGL_VENDOR_LIBRARY_FILENAMES=" + empty / "none.json"});
}

TEST(CommandLine, ReportDescribesTheRun) {
    const auto report = render_with_report({"--strategy", "copy", "--scene", "gradient", "--size", "64x32",
                                            "--frames", "30", "--frames-in-flight", "2"})
                            .report;
    EXPECT_EQ(report.at("strategy"), "copy");
    EXPECT_EQ(report.at("emulated"), false);
    EXPECT_EQ(report.at("scene"), "gradient");
    EXPECT_EQ(report.at("frames"), 30);
    EXPECT_EQ(report.at("frames_in_flight"), 2);
    for (const char* key : {"platform", "device", "renderer"}) EXPECT_NE(report.at(key), "");
    EXPECT_GT(report.at("frame_ms").at("p50"), 0);
    EXPECT_GE(report.at("frame_ms").at("p99"), report.at("frame_ms").at("p50"));
    EXPECT_GT(report.at("phase_ms").at("kernel"), 0);
    EXPECT_GE(report.at("bytes_copied"), 64 * 32 * 4);
}

TEST(CommandLine, DevicesAgreesWithTheDemo) {
    const auto survey = nlohmann::json::parse(run_clgl({"devices", "--json", "--headless"}).out);
    const auto report =
        render_with_report({"--strategy", "buffer", "--scene", "gradient", "--size", "8x8"}).report;
    int defaults = 0;
    for (const auto& platform : survey.at("platforms")) {
        for (const auto& device : platform.at("devices")) {
            if (device.at("default") == false) continue;
            ++defaults;
            EXPECT_EQ(device.at("name"), report.at("device"));
            EXPECT_EQ(device.at("current_for_gl_context"), true);
            EXPECT_EQ(device.at("sharing") == "emulated", report.at("emulated"));
        }
    }
    EXPECT_EQ(defaults, 1);
}

TEST(CommandLine, TracePutsEachFrameOnThreeTimelinesInOrder) {
    const ScratchFolder folder;
    render_with_report(
        {"--scene", "gradient", "--size", "256x256", "--frames", "9", "--trace", folder / "trace.json"});
    const auto trace = nlohmann::json::parse(read_text(folder / "trace.json"));
    std::map<std::string, double> starts;  // Of frame 8.
    for (const auto& event : trace.at("traceEvents")) {
        if (event.at("ph") == "X" && event.at("args").at("frame") == 8)
            starts[event.at("tid").dump() + event.value("name", "")] = event.at("ts");
    }
    constexpr double clock_slack_us = 1000;
    EXPECT_LE(starts.at("1enqueue"), starts.at("2gradient"));
    EXPECT_LE(starts.at("2gradient"), starts.at("3draw") + clock_slack_us);
    EXPECT_LE(starts.at("1draw"), starts.at("3draw") + clock_slack_us);
}

TEST(CommandLine, WithoutADisplayItRendersToANewFile) {
    const ScratchFolder folder;
    write_text(folder / "clgl-001.png", "the user's");
    const Outcome outcome = run_clgl({"--scene", "gradient", "--size", "20x10"},
                                     {"-uDISPLAY", "-uWAYLAND_DISPLAY", "-C" + folder.path().string()});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("no display"));
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("ms median"), HasSubstr("clgl-002.png")));
    EXPECT_EQ(read_text(folder / "clgl-001.png"), "the user's");
    EXPECT_TRUE(looks_like(load_picture(folder / "clgl-002.png"), gradient_reference({20, 10}, 119)));
}

TEST(CommandLine, CtrlCStillWritesTheResults) {
    const ScratchFolder folder;
    Process demo({built("bin/clgl"), "--headless", "--scene", "gradient", "--size", "50x20", "--frames",
                  "2000000000", "--report", folder / "r.json", "--screenshot", folder / "s.png"});
    ASSERT_TRUE(eventually([&] { return demo.err().find(" from ") != std::string::npos; }));
    kill(demo.id(), SIGINT);
    EXPECT_EQ(demo.wait().status, 0);
    const int frames = nlohmann::json::parse(read_text(folder / "r.json")).at("frames");
    EXPECT_TRUE(looks_like(load_picture(folder / "s.png"), gradient_reference({50, 20}, frames - 1)));
}

}  // namespace
}  // namespace clgl::test
