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

TEST(Exec, EmulateSetsItsVariable) {
    EXPECT_EQ(run_clgl({"exec", "--emulate", "--", "printenv", "CLGL_LAYER_EMULATE"}).out, "1\n");
}

TEST(Exec, NamesAProgramThatCannotRun) {
    const Outcome outcome = run_clgl({"exec", "--", "no-such-program"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr("'no-such-program': No such file"));
    EXPECT_EQ(run_clgl({"exec"}).status, 2);
}

/// PoCL stands in for a machine with two CPU devices and no GPU.
Outcome look_for_gpu(Words command, Words environment = {}) {
    command.push_back(built("bin/layer_device_client"));
    environment.insert(environment.end(), {"POCL_DEVICES=basic pthread", "OCL_ICD_VENDORS=pocl.icd"});
    return run(command, environment);
}

TEST(Exec, ShowsTheChosenDeviceAloneAndAsAGpuIfAsked) {
    using testing::MatchesRegex;
    const std::string clgl = built("bin/clgl");
    if (look_for_gpu({}).out == "no platform\n") GTEST_SKIP() << "PoCL is not installed";
    const Outcome plain = look_for_gpu({clgl, "exec", "--"});
    EXPECT_THAT(plain.out, MatchesRegex("devices 2, gpus 0, cpus 2, is gpu 0, context -1, .*"));
    EXPECT_THAT(plain.err, MatchesRegex("[^\n]*--as-gpu[^\n]*\n"));
    EXPECT_THAT(look_for_gpu({clgl, "exec", "--device", "1", "--"}).out,
                MatchesRegex("devices 1, gpus 0, cpus 1, is gpu 0, context -1, .*(pthread|cpu)-.*"));

    const std::string gpu = "devices 1, gpus 1, cpus 0, is gpu 1, context 0, ";
    const Outcome as_gpu = look_for_gpu({clgl, "exec", "--as-gpu", "--", "env", "-u", "OPENCL_LAYERS"});
    EXPECT_THAT(as_gpu.out, testing::StartsWith(gpu));
    EXPECT_EQ(as_gpu.err, "");
    const Outcome second =
        look_for_gpu({clgl, "exec", "--platform", "pocl", "--device", "1", "--as-gpu", "--"});
    EXPECT_THAT(second.out, testing::AllOf(testing::StartsWith(gpu), testing::Ne(as_gpu.out)));
    const std::string layers = "OPENCL_LAYERS=" + built("lib/libclgl_layer.so");
    EXPECT_EQ(
        look_for_gpu({}, {layers, "CLGL_LAYER_PLATFORM=0", "CLGL_LAYER_DEVICE=1", "CLGL_LAYER_AS_GPU=1"}).out,
        second.out);

    const Outcome unknown = look_for_gpu({clgl, "exec", "--device", "abacus", "--"});
    EXPECT_EQ(unknown.status, 2);
    EXPECT_EQ(unknown.out, "");
    EXPECT_THAT(unknown.err, testing::HasSubstr("--platform 0 --device 1"));
    const Outcome hidden = look_for_gpu({}, {layers, "CLGL_LAYER_PLATFORM=abacus"});
    EXPECT_EQ(hidden.out, "no platform\n");
    EXPECT_THAT(hidden.err, testing::HasSubstr("'abacus'"));
}

TEST(Exec, TheLogNamesEachMistake) {
    const Outcome outcome = run(
        {built("bin/layer_test"), "--gtest_filter=*.Bad*:*NeverAcquires*:*.APlainContext*:*DescribesItself"},
        {"CLGL_LAYER_LOG=1"});
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    for (const char* cause : {"is not acquired; call clEnqueueAcquireGLObjects",
                              "GL properties are null; the current GL context is EGL's",
                              "CL_GL_CONTEXT_KHR is missing or null",
                              "the context is EGL's, but the display's property is not",
                              "more than one window system",
                              "the property 0x7777 is unknown",
                              "param_value_size is too small",
                              "created without a GL context",
                              "the OpenCL context is null",
                              "the command queue is null",
                              "a memory object is null",
                              "was not created from a GL object",
                              "not from a texture",
                              "the wait list and its length disagree",
                              "has no data store",
                              "the flags must be",
                              "multisample texture",
                              "is multisampled",
                              "set GL_TEXTURE_MIN_FILTER",
                              "clEnqueueAcquireGLObjects: error -60"}) {
        EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    }
    EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("the driver's query failed")));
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
    const auto on_driver = [&](const char* fault, const char* emulate = "0") {
        Words environment = fault_environment(fault);
        environment.push_back(std::string("CLGL_LAYER_EMULATE=") + emulate);
        environment.front() += ':' + scratch / "upper.so";
        environment.emplace_back("CLGL_LAYER_LOG=1");
        return run_client({}, environment);
    };
    const Outcome native = on_driver("error-9999");
    EXPECT_THAT(native.out, testing::HasSubstr("status -9999"));
    EXPECT_THAT(native.err, testing::HasSubstr("the driver shares"));
    EXPECT_EQ(on_driver("error-9999", "1").out, shared_correctly);
    const Outcome refused = on_driver("refuse-sharing");
    EXPECT_EQ(refused.out, shared_correctly);
    EXPECT_THAT(refused.err, testing::Not(testing::HasSubstr("the driver shares")));
}

}  // namespace
}  // namespace clgl::test
