// Bad drivers: `auto` must end with the right picture, and a named strategy must fail with the reason.
#include <gmock/gmock.h>

#include <algorithm>

#include "fault_environment.hpp"
#include "render.hpp"

namespace clgl::test {
namespace {

struct FaultCase {
    std::string fault;
    std::string chosen;   ///< By "auto".
    std::string refused;  ///< A strategy that must fail, if any,
    std::string reason;   ///< and how.
};

class BadDriver : public testing::TestWithParam<FaultCase> {};

TEST_P(BadDriver, AutoCopesAndANamedStrategyExplains) {
    const auto& [fault, chosen, refused, reason] = GetParam();
    // Over a mebibyte, for the driver that runs out of memory.
    const Words arguments{"--scene", "gradient",   "--size", "601x500",  "--frames",
                          "5",       "--platform", "0",      "--device", "0"};

    const Rendering automatic = render_with_report(arguments, fault_environment(fault + ",gpu"));
    EXPECT_TRUE(looks_like(automatic.pixels, gradient_reference({601, 500}, 4)));
    EXPECT_EQ(automatic.report.at("strategy"), chosen);
    if (refused.empty()) return;

    const Outcome named =
        run_clgl(arguments + Words{"--headless", "--strategy", refused}, fault_environment(fault + ",gpu"));
    EXPECT_THAT(named.status, testing::AnyOf(1, 3));
    EXPECT_THAT(named.err, testing::HasSubstr(reason));
    if (chosen != "texture") {
        EXPECT_THAT(automatic.report.at("rejected").value(refused, ""), testing::HasSubstr(reason));
    }
}

INSTANTIATE_TEST_SUITE_P(Faults, BadDriver,
                         testing::Values(FaultCase{"none", "texture"}, FaultCase{"no-gl-event", "texture"},
                                         FaultCase{"wrong-pitch", "buffer", "texture", "came back wrong"},
                                         FaultCase{"refuse-sharing", "copy", "texture", "clCreateContext"},
                                         FaultCase{"error-9999", "copy", "buffer", "-9999"},
                                         FaultCase{"no-textures", "buffer", "texture",
                                                   "clCreateFromGLTexture"},
                                         FaultCase{"no-buffers", "texture", "buffer", "clCreateFromGLBuffer"},
                                         FaultCase{"scramble", "copy", "texture", "came back wrong"},
                                         FaultCase{"out-of-memory", "copy", "buffer", "out of"}),
                         [](const auto& each) {
                             std::string name = each.param.fault;
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

nlohmann::json gradient_by(const std::string& strategy, const Words& environment) {
    const Rendering rendering = render_with_report({"--strategy", strategy, "--scene", "gradient", "--size",
                                                    "333x77", "--frames", "7", "--platform", "pocl"},
                                                   environment);
    EXPECT_TRUE(looks_like(rendering.pixels, gradient_reference({333, 77}, 6)));
    return rendering.report;
}

TEST(Copy, WorksWhateverBecomesOfGlsMemory) {
    for (const char* faults : {"discrete", "no-pinning", "discrete,no-pinning", "late-pinning"}) {
        SCOPED_TRACE(faults);
        gradient_by("copy", fault_environment(faults));
    }
}

TEST(Emulation, WorksWithPaddedRowsAndDiscreteMemory) {
    for (const char* strategy : {"texture", "buffer"})
        EXPECT_EQ(
            gradient_by(strategy, driver_environment("no-sharing,discrete,padded-pitch")).at("emulated"),
            true);
}

TEST(Auto, CopiesOnACpuThoughItsDriverShares) {
    const Words on_cpu = fault_environment("none");
    EXPECT_EQ(gradient_by("texture", on_cpu).at("emulated"), false);
    EXPECT_EQ(gradient_by("auto", on_cpu).at("strategy"), "copy");
}

}  // namespace
}  // namespace clgl::test
