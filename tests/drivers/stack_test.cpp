// The Linux machines that people own, imitated from their drivers' sources. See fault_layer/profile.cpp.
#include <gmock/gmock.h>

#include <map>
#include <set>
#include <sstream>

#include "fault_environment.hpp"
#include "render.hpp"

namespace clgl::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

/// From the message that lists them.
Words scene_names() {
    const std::string message = run_clgl({"--headless", "--scene", "none-such"}).err;
    std::istringstream list(message.substr(message.find("one of ") + 7));
    Words names;
    for (std::string name; list >> name;) names.push_back(name.substr(0, name.find(',')));
    return names;
}

Words scene_arguments(const std::string& scene) {
    // More frames than are in flight, so that memory is used again.
    const Words common{"--scene", scene, "--size", "150x70", "--frames", "4"};
    return scene == "nbody" ? common + Words{"--set", "bodies=512"} : common;
}

/// On the machine's own driver, where the scenes' tests hold each one to plain C++.
const Pixels& known_picture(const std::string& scene) {
    static std::map<std::string, Pixels> known{{"gradient", gradient_reference({150, 70}, 3)}};
    if (!known.contains(scene))
        known[scene] = render_with_report(scene_arguments(scene) + Words{"--platform", "pocl"}).pixels;
    return known.at(scene);
}

struct Stack {
    std::string name;
    /// With the last GPU, which drives the screen, on EGL.
    std::string texture;
    std::string buffer;
    /// A finding that must be made, and whether it is the only problem or there is none.
    std::string finding;
    bool problem = false;

    [[nodiscard]] std::string automatic() const { return texture == "native" ? "texture" : "copy"; }
    [[nodiscard]] std::string gpu() const { return name.starts_with("rocm") ? "Radeon" : "Iris"; }
};

void PrintTo(const Stack& stack, std::ostream* out) {
    *out << stack.name;
}

class OnStack : public testing::TestWithParam<Stack> {};

TEST_P(OnStack, AutoGivesTheRightPictureOfEveryScene) {
    const Stack& stack = GetParam();
    const Words scenes = scene_names();
    ASSERT_THAT(scenes, testing::IsSupersetOf({"gradient", "nbody"}));
    for (const std::string& scene : scenes) {
        SCOPED_TRACE(scene);
        const Rendering rendering = render_with_report(scene_arguments(scene), stack_environment(stack.name));
        // A GPU runs a kernel on one pixel at a time, and a CPU on 16, which rounds differently.
        EXPECT_TRUE(looks_like(rendering.pixels, known_picture(scene), scene == "gradient" ? 0 : 2,
                               scene == "gradient" ? 0 : 20));
        EXPECT_THAT(rendering.report.value("device", ""), HasSubstr(stack.gpu()));
        EXPECT_EQ(rendering.report.at("emulated"), false);
        EXPECT_THAT(rendering.outcome.err, testing::Not(HasSubstr("different devices")));
        if (scene == "gradient") {
            EXPECT_EQ(rendering.report.at("strategy"), stack.automatic());
        }
    }
}

TEST_P(OnStack, BenchVerifiesOrExplainsEveryRow) {
    const Stack& stack = GetParam();
    const Outcome outcome = run_clgl(
        {"bench", "--scene", "gradient", "--size", "150x70", "--frames", "1", "--no-floors", "--json", "-"},
        stack_environment(stack.name));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::map<std::string, std::string> rows;
    for (const Json results = Json::parse(outcome.out); const Json& row : results.at("rows")) {
        EXPECT_NE(row.at("verified"), row.at("unavailable")) << row;
        rows[row.at("route")] = row.at("unavailable") ? "unavailable"
                                : row.at("emulated")  ? "emulated"
                                                      : "native";
    }
    EXPECT_EQ(rows["texture"], stack.texture);
    EXPECT_EQ(rows["tutorial-pbo"], stack.buffer);
    EXPECT_EQ(rows["tutorial-map"], "unavailable");
    EXPECT_EQ(rows["copy"], "native");
    EXPECT_EQ(rows["textbook"], "native");
}

TEST_P(OnStack, DoctorTellsWhatWorks) {
    const Stack& stack = GetParam();
    const Outcome outcome = run_clgl({"doctor", "--json"},
                                     Words{"-uDISPLAY", "-uWAYLAND_DISPLAY"} + stack_environment(stack.name));
    const Json report = Json::parse(outcome.out);
    std::set<std::string> problems;
    std::set<std::string> all;
    for (const Json& finding : report.at("findings")) {
        all.insert(finding.value("id", ""));
        if (finding.at("problem")) problems.insert(finding.value("id", ""));
    }
    EXPECT_EQ(problems, stack.problem ? std::set{stack.finding} : std::set<std::string>{});
    EXPECT_THAT(
        all, testing::AllOf(testing::Contains(stack.finding), testing::Not(testing::Contains("other-gpu"))));
    EXPECT_EQ(outcome.status, stack.problem ? 1 : 0);
    EXPECT_EQ(report.at("automatic").at("strategy"), stack.automatic());
    EXPECT_THAT(report.at("automatic").value("device", ""), HasSubstr(stack.gpu()));

    const Json& gpu = report.at("drivers").at(0).at("platforms").back().at("devices").back();
    std::map<std::string, std::string> status;
    for (const Json& result : gpu.at("pairings").at(0).at("routes"))
        status[result.at("strategy")] = result.at("status");
    EXPECT_EQ(status["texture"], stack.texture);
    EXPECT_EQ(status["buffer"], stack.buffer);
    EXPECT_EQ(status["copy"], "host-copy");
}

INSTANTIATE_TEST_SUITE_P(Imitated, OnStack,
                         testing::Values(Stack{"neo-22.43", "emulated", "emulated", "emulated"},
                                         Stack{"neo-23.43", "native", "unavailable", "known-defect", true},
                                         Stack{"neo-current", "native", "native", "padded-rows"},
                                         Stack{"neo-current,old-mesa", "emulated", "emulated", "known-defect",
                                               true},
                                         Stack{"rocm-6.1", "emulated", "emulated", "context-refused"},
                                         Stack{"rocm-current", "native", "native", "no-gl-event"},
                                         Stack{"two-intel-gpus", "native", "native", "padded-rows"},
                                         Stack{"hybrid-laptop", "native", "native", "padded-rows"}));

Json gradient_report(const Words& arguments, const Words& environment) {
    const Rendering rendering = render_with_report(
        Words{"--scene", "gradient", "--size", "601x500", "--frames", "3"} + arguments, environment);
    EXPECT_TRUE(looks_like(rendering.pixels, gradient_reference({601, 500}, 2)));
    return rendering.report;
}

TEST(TwoGpus, HeadlessGlRunsOnTheChosenDevice) {
    for (const auto& [stack, device] : {std::pair{"two-intel-gpus", "Arc"}, {"hybrid-laptop", "GeForce"}}) {
        const Json report = gradient_report({"--device", device}, stack_environment(stack));
        EXPECT_THAT(report.value("renderer", ""), HasSubstr(device));
        EXPECT_EQ(report.at("strategy"), "texture");
    }
}

TEST(TwoGpus, ADeviceThatDoesNotDriveTheScreenCopies) {
    const VirtualDisplay display;
    for (const auto& [stack, device] : {std::pair{"two-intel-gpus", "Arc"}, {"hybrid-laptop", "GeForce"}}) {
        const Json report = gradient_report({"--device", device, "--gl", "glx"},
                                            stack_environment(stack) + Words{"DISPLAY=" + display.name()});
        EXPECT_THAT(report.value("renderer", ""), HasSubstr("Iris"));
        EXPECT_EQ(report.at("strategy"), "copy");
    }
}

TEST(KnownDefects, AreAvoidedWithoutTheLayerToo) {
    const VirtualDisplay display;
    for (const auto& [stack, system] : {std::pair{"neo-23.43", "glx"}, {"neo-current,old-mesa", "egl"}}) {
        const Words environment =
            stack_environment(stack) + fault_environment(stack) + Words{"DISPLAY=" + display.name()};
        const Json report = gradient_report({"--gl", system}, environment);
        EXPECT_EQ(report.at("strategy"), "copy");
        EXPECT_THAT(report.at("rejected").value("texture", ""), HasSubstr("Intel's driver"));
    }
}

TEST(KnownDefects, ATextureIsProvenAtItsOwnSize) {
    const Json report = gradient_report({}, stack_environment("neo-23.43,wrong-tiling"));
    EXPECT_THAT(report.at("rejected").value("texture", ""), HasSubstr("at 601x500"));
}

TEST(WindowSystem, MovesToEglWhereTheQueryAcceptsGlxAndTheContextDoesNot) {
    const VirtualDisplay display;
    // The first is in the table of known defects. The others are found out by trying.
    for (const Words& environment : {stack_environment("neo-23.43"), driver_environment("gpu,refuse-glx"),
                                     fault_environment("gpu,refuse-glx")}) {
        const Outcome outcome = run_clgl(
            {"--scene", "gradient", "--size", "150x70", "--frames", "1", "--no-overlay", "--report", "-"},
            Words{"-uWAYLAND_DISPLAY", "DISPLAY=" + display.name()} + environment);
        const Json report = Json::parse(outcome.out);
        EXPECT_EQ(report.at("window_system"), "EGL");
        EXPECT_EQ(report.at("strategy"), "texture");
        EXPECT_EQ(report.at("emulated"), false);
    }
}

}  // namespace
}  // namespace clgl::test
