// Other people's programs: through `clgl exec`, through OPENCL_LAYERS, and on a driver that shares.
#include <gmock/gmock.h>

#include "fault_environment.hpp"
#include "process.hpp"

namespace clgl::test {
namespace {

constexpr const char* shared_correctly = "false context -1000, status 0, pixels 11111111 33333333\n";

Outcome run_client(Words command, Words environment = {}) {
    static const VirtualDisplay display;
    command.push_back(built("bin/layer_client"));
    environment.push_back("DISPLAY=" + display.name());
    // The client closes its display first, and Mesa is unloaded with memory in hand.
    environment.emplace_back("LSAN_OPTIONS=detect_leaks=0");
    Outcome outcome = run(command, environment);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome;
}

TEST(Exec, GivesSharingToAProgramThatHadNone) {
    EXPECT_EQ(run_client({}).out, "no sharing\n");
    EXPECT_EQ(run_client({built("bin/clgl"), "exec", "--"}).out, shared_correctly);
    EXPECT_EQ(run_client({}, {"OPENCL_LAYERS=" + built("lib/libclgl_layer.so")}).out, shared_correctly);
}

TEST(Exec, NeedsNoLayersInTheLoaderAndNoTidyPath) {
    const ScratchFolder scratch;
    const std::filesystem::path home = scratch.path() / "my prögrams";
    create_directories(home / "bin");
    std::filesystem::copy(built("bin/clgl"), home / "bin");
    std::filesystem::copy(built("lib"), home / "lib");
    EXPECT_EQ(run_client({home / "bin/clgl", "exec", "--", "env", "-u", "OPENCL_LAYERS"}).out,
              shared_correctly);
}

TEST(Exec, PassesOnArgumentsEnvironmentAndExitStatus) {
    const Outcome outcome =
        run_clgl({"exec", "--", "sh", "-c", R"(printf '%s|' "$@" "${OPENCL_LAYERS#*:}"; exit 42)", "sh",
                  "--help", "", "[a,b]", "--", "check", "two words"},
                 {"OPENCL_LAYERS=mine.so"});
    EXPECT_EQ(outcome.out, "--help||[a,b]|--|check|two words|mine.so|");
    EXPECT_EQ(outcome.status, 42);
}

TEST(Exec, NamesAProgramThatCannotRun) {
    const Outcome outcome = run_clgl({"exec", "--", "no-such-program"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr("'no-such-program': No such file"));
    EXPECT_EQ(run_clgl({"exec"}).status, 2);
}

TEST(Exec, TheFaultLayerBreaksWhatItSays) {
    for (const auto& [fault, expected] : {std::pair("none", shared_correctly),
                                          {"no-gl-event", shared_correctly},
                                          {"refuse-sharing", ", context -1000"},
                                          {"error-9999", "status -9999"},
                                          {"no-textures", "status -60"},
                                          {"scramble", "pixels 66666666 88888888"}}) {
        EXPECT_THAT(run_client({}, fault_environment(fault)).out, testing::HasSubstr(expected)) << fault;
    }
}

TEST(Exec, TheLayerStepsAsideForADriverThatShares) {
    // A second copy of the layer, on top of the two that play such a driver.
    const ScratchFolder scratch;
    std::filesystem::copy_file(built("lib/libclgl_layer.so"), scratch / "upper.so");
    const auto on_driver = [&](const char* fault) {
        Words environment = fault_environment(fault);
        environment.front() += ':' + scratch / "upper.so";
        environment.emplace_back("CLGL_LAYER_LOG=1");
        return run_client({}, environment);
    };
    const Outcome native = on_driver("error-9999");
    EXPECT_THAT(native.out, testing::HasSubstr("status -9999"));
    EXPECT_THAT(native.err, testing::HasSubstr("the driver shares"));
    const Outcome refused = on_driver("refuse-sharing");
    EXPECT_EQ(refused.out, shared_correctly);
    EXPECT_THAT(refused.err, testing::Not(testing::HasSubstr("the driver shares")));
}

}  // namespace
}  // namespace clgl::test
