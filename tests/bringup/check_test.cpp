// `clgl check`, run as a user would.
#include <gmock/gmock.h>

#include <algorithm>

#include "backends.hpp"
#include "picture_file.hpp"
#include "process.hpp"

namespace clgl::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf, testing::EndsWith, testing::HasSubstr, testing::Not;

Outcome check(Words arguments, const Words& environment = {}) {
    arguments.insert(arguments.begin(), {"check", "--elements", "70000"});
    return run_clgl(arguments, environment);
}

void expect_pass(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 9) << outcome.out;
    EXPECT_THAT(outcome.out, EndsWith("All steps passed.\n"));
}

void expect_refusal(const Outcome& outcome, int status, const std::string& cause) {
    EXPECT_EQ(outcome.status, status);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(cause));
}

TEST(Check, PassesOnOpenCl) {
    expect_pass(check({}));
}

TEST(Check, SaysWhatToInstallWithoutAnOpenClDriver) {
    const ScratchFolder empty;
    expect_refusal(check({}, {"-uOCL_ICD_FILENAMES", "OCL_ICD_VENDORS=" + empty.path().string()}), 3,
                   "pocl-opencl-icd");
}

TEST(Check, SaysWhatToInstallForABackEndThatWasNotBuilt) {
    const ScratchFolder tree;
    fs::create_directory(tree / "bin");
    fs::copy(built("bin/clgl"), tree / "bin");
    fs::copy(built("lib"), tree / "lib");  // Without its folders.
    expect_refusal(run({tree / "bin/clgl", "check", "--api", "host"}), 3, "libboost-context-dev");
}

TEST(Check, RefusesBadArgumentsBeforeAnyStep) {
    const ScratchFolder folder;
    write_text(folder / "text.so", "not a library");
    expect_refusal(check({"--api", "cuda"}), 2, "level-zero");
    expect_refusal(check({"--hal", folder / "missing.so"}), 2, "missing.so");
    expect_refusal(check({"--hal", folder / "text.so"}), 2, "text.so");
    expect_refusal(check({"--validate"}), 2, "--api level-zero");
    expect_refusal(check({"--api", "host", "--device", "gpu"}), 2, "--device");
    expect_refusal(check({"--device", "no such device"}), 2, "Choose one of");
    expect_refusal(check({"--screenshot", folder / "missing/blur.png"}), 2, "blur.png");
}

class Host : public testing::Test {
protected:
    void SetUp() override {
        if (!fs::exists(built("lib/clgl/hal-host.so"))) GTEST_SKIP() << "the host back end was not built";
    }
    static Outcome check_faulty(const std::string& fault, Words arguments = {}) {
        arguments.insert(arguments.end(), {"--hal", built("lib/tests/hal-faulty.so"), "--device", fault});
        return check(arguments);
    }
};

TEST_F(Host, PassesWithNoOpenClDriverAndSavesTheBlur) {
    const ScratchFolder folder;
    const std::string file = folder / "flou é.png";
    expect_pass(check({"--api", "host", "--screenshot", file},
                      {"-uOCL_ICD_FILENAMES", "OCL_ICD_VENDORS=" + folder.path().string()}));
    const Pixels picture = load_picture(file);
    ASSERT_EQ(picture.size, (Size{381, 250}));
    // Blue steps from 0 to 255 at x = 32. Across a step, the tent 1 2 3 4 5 4 3 2 1 gives its running sums.
    for (int x = 27; const int sum : {0, 1, 3, 6, 10, 15, 19, 22, 24, 25}) {
        EXPECT_NEAR(picture.rgba[4 * (16 * 381 + x++) + 2], 255.0 * sum / 25, 0.5);
    }
}

TEST_F(Host, FitsTheLadderToASmallDevice) {
    const Outcome outcome = check_faulty("small");
    expect_pass(outcome);
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("groups of 32"), HasSubstr("tiles of 4x4")));
}

TEST_F(Host, RefusesALibraryThatIsNoBackEnd) {
    expect_refusal(check({"--hal", built("lib/clgl/ladder.so")}), 2, "clgl_hal_v1");
}

TEST_F(Host, EachFaultFailsAtItsOwnStep) {
    struct Case {
        std::string fault, step, finding;
    };
    for (const Case& expected : std::initializer_list<Case>{
             {"no-limits", "open the device", "came back: 0,"},
             {"short-copy", "copy a buffer", "copy: 1 wrong value; the end was never written"},
             {"long-copy", "copy a buffer", "copy: 3 wrong values; all lie outside the range"},
             {"no-fill", "copy a buffer", "fill: "},
             {"read-offset", "copy a buffer", "at offsets"},
             {"no-program", "load the program", "missing"},
             {"last-group", "add vectors", "256 wrong values; the end was never written"},
             {"only-1d", "2D range", "expected:  16000 at index 5328\n  came back: the marker"},
             {"barrier", "barrier reduction", "barrier() does not hold"},
             {"half-tiles", "tiled matrix product", "8192 wrong values"},
         }) {
        const Outcome outcome = check_faulty(expected.fault);
        EXPECT_EQ(outcome.status, 1) << expected.fault;
        EXPECT_THAT(outcome.out, Not(HasSubstr(expected.step)));
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("step \"" + expected.step + "\" failed"),
                                       HasSubstr(expected.finding), HasSubstr("suggests:")));
    }
}

TEST_F(Host, SavesAWrongPictureToo) {
    const ScratchFolder folder;
    const Outcome outcome = check_faulty("only-2d", {"--screenshot", folder / "blur.png"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("step \"blur\" failed"), HasSubstr("they were never written")));
    EXPECT_EQ(load_picture(folder / "blur.png").rgba[1], 0xA5);
}

class LevelZero : public testing::Test {
protected:
    void SetUp() override {
        if (!fs::exists(driver)) GTEST_SKIP() << "the level-zero back end or its test driver was not built";
    }
    [[nodiscard]] Outcome check_level_zero(Words arguments, Words environment = {}) const {
        arguments.insert(arguments.end(), {"--api", "level-zero"});
        environment.insert(environment.begin(), "ZE_ENABLE_ALT_DRIVERS=" + driver);
        return check(arguments, environment);
    }
    const std::string driver = built("lib/tests/ze-test-driver.so");
};

TEST_F(LevelZero, PassesUnderValidationAndBreaksNoRule) {
    const Outcome outcome = check_level_zero({"--validate", "--platform", "0", "--device", "TEST dev"});
    expect_pass(outcome);
    EXPECT_THAT(outcome.out, HasSubstr("validated"));
    EXPECT_EQ(outcome.err, "");
}

TEST_F(LevelZero, TracesEveryCallUpToTheLast) {
    const Outcome outcome = check_level_zero({"--trace"});
    expect_pass(outcome);
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("trace: zeCommandListAppendLaunchKernel -> ZE_RESULT_SUCCESS\n"),
                      EndsWith("trace: zeContextDestroy -> ZE_RESULT_SUCCESS\n"), Not(HasSubstr("ERROR"))));
}

TEST_F(LevelZero, TheSpirvItselfPasses) {
    const Outcome outcome = check_level_zero({"--validate"}, {"CLGL_TEST_DRIVER=opencl"});
    if (outcome.err.find("clCreateProgramWithIL") != std::string::npos) {
        GTEST_SKIP() << "the default OpenCL device does not take SPIR-V";
    }
    expect_pass(outcome);
}

TEST_F(LevelZero, NamesAMissingDriverOrDevice) {
    expect_refusal(check_level_zero({}, {"ZE_ENABLE_ALT_DRIVERS=" + built("lib/no-such-driver.so")}), 3,
                   "intel-opencl-icd");
    expect_refusal(check_level_zero({"--device", "gpu"}), 2, "--platform 0 --device 0   clgl test device");
}

TEST_F(LevelZero, ListsItsDevices) {
    setenv("ZE_ENABLE_ALT_DRIVERS", driver.c_str(), 1);
    const std::vector<hal::DeviceInfo> devices = bringup::list_level_zero_devices();
    ASSERT_EQ(devices.size(), 1);
    EXPECT_EQ(devices[0].name, "clgl test device");
    EXPECT_THAT(devices[0].driver, HasSubstr("Level Zero 1.4 driver 0"));
}

}  // namespace
}  // namespace clgl::test
