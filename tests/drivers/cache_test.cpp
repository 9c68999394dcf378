// PoCL cannot work without its cache folder. That is the cause to name, not a missing or old driver.
#include <gmock/gmock.h>

#include "render.hpp"

namespace clgl::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class UnusableCache : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(pocl)) GTEST_SKIP() << "it needs PoCL, as " << pocl;
        write_text(vendors / "pocl.icd", read_text(pocl));
    }

    /// The cache is a tiny file system, which only these runs see, after the shell commands `prepare`.
    void expect_named_after(const std::string& prepare, const std::string& cause) const {
        const ScratchFolder cache;
        const Words in_namespace{
            "unshare",
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            "cd \"$XDG_CACHE_HOME\" && mount -t tmpfs -o size=64k cache \"$PWD\" && cd \"$PWD\" && " +
                prepare + " && exec \"$@\"",
            "sh"};
        const Words environment = environment_with(cache.path());
        if (run(in_namespace + Words{"true"}, environment).status != 0)
            GTEST_SKIP() << "it needs to mount a file system in a user namespace";
        expect_named(in_namespace, environment, cache / "pocl/kcache: " + cause);
    }

    [[nodiscard]] Words environment_with(const std::string& cache) const {
        return {"-uPOCL_CACHE_DIR", "-uOCL_ICD_FILENAMES", "-uDISPLAY", "OCL_ICD_VENDORS=" + vendors / "",
                "XDG_CACHE_HOME=" + cache};
    }

    static void expect_named(const Words& wrapper, const Words& environment, const std::string& cause) {
        const auto names_it = AllOf(HasSubstr(cause), HasSubstr("POCL_CACHE_DIR"), Not(HasSubstr("Install")),
                                    Not(HasSubstr("Update the driver")));
        const Words clgl = wrapper + Words{built("bin/clgl")};
        for (const Words& command : {Words{"--headless", "--size", "64x64", "--frames", "1"}, Words{"check"},
                                     Words{"compile", built("share/clgl/kernels/rings.cl")}}) {
            const Outcome outcome = run(clgl + command, environment);
            EXPECT_EQ(outcome.status, 3) << command.front();
            EXPECT_THAT(outcome.err, names_it);
        }
        const Outcome doctor = run(clgl + Words{"doctor", "--json"}, environment);
        EXPECT_EQ(doctor.status, 3);
        EXPECT_THAT(nlohmann::json::parse(doctor.out).at("findings").dump(),
                    AllOf(names_it, HasSubstr("cache-unwritable")));
    }

    const std::string pocl = "/etc/OpenCL/vendors/pocl.icd";
    ScratchFolder vendors;
};

TEST_F(UnusableCache, ThatCannotBeMade) {
    expect_named({}, environment_with("/dev/null"), "/dev/null/pocl/kcache: Not a directory");
}

TEST_F(UnusableCache, ThatIsReadOnly) {
    expect_named_after(
        "mount -o remount,size=64m \"$PWD\" && mkdir -p pocl/kcache && mount -o remount,ro \"$PWD\"",
        "Read-only file system");
}

TEST_F(UnusableCache, ThatIsFull) {
    expect_named_after("head -c 64k /dev/zero >filler", "No space left on device");
}

}  // namespace
}  // namespace clgl::test
