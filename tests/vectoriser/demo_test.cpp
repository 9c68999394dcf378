// What a user of `clgl --kernel` meets: hard kernels, the compiler's messages, and missing tools.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "picture_file.hpp"
#include "process.hpp"

namespace clgl::test {
namespace {

using testing::HasSubstr;
using testing::Not;
namespace fs = std::filesystem;

class HardKernel : public testing::Test {
protected:
    /// `red` is a number from 0 to 255, and may use `pixel`.
    Outcome draw(const std::string& functions, const std::string& red, const Words& environment = {}) {
        write_text(file, fmt::format("{}\nfloat4 shade(int2 pixel, Frame frame, Input input) {{\n"
                                     "return (float4)(({}) / 255.0f, 0, 0, 1);\n}}\n",
                                     functions, red));
        return run_clgl({"--headless", "--platform", "Portable", "--kernel", file, "--size", "300x2",
                         "--screenshot", folder / "out.png"},
                        environment);
    }
    int red_at(int x) { return load_picture(folder / "out.png").rgba.at(4 * x); }

    const ScratchFolder folder;
    const std::string file = folder / "hard é.cl";
};

TEST_F(HardKernel, RecursionIsAnErrorWithItsLine) {
    for (const auto& [functions, place] :
         {std::pair{"int f(int n) {\n    return n < 2 ? 1 : n * f(n - 1);\n}", ":2:28"},
          {"int f(int n);\nint g(int n) { return n > 0 ? f(n / 2) + f(n / 3) : 0; }\nint f(int n) { return "
           "g(n) + 1; }",
           ":2:31"}}) {
        const Outcome outcome = draw(functions, "f(pixel.x)");
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(file + place + ": error: recursive call of 'f'"));
    }
}

TEST_F(HardKernel, LargePrivateArraysRunUpToAStatedLimit) {
    const auto with_array = [&](int count) {
        return draw(fmt::format(R"(typedef struct {{ int list[{0}]; }} Big;
            int f(int x) {{ Big big; for (int i = 0; i < {0}; ++i) big.list[i] = i ^ x; return big.list[x * 31] & 255; }})",
                                count),
                    "f(pixel.x)");
    };
    for (const int count : {10'000, 900'000}) {
        const Outcome outcome = with_array(count);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(red_at(290), (290 * 31 ^ 290) & 255);
    }
    const Outcome outcome = with_array(5'000'000);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("take 19.1 MiB, and on this device the limit is"));
}

TEST_F(HardKernel, CallsThatMultiplyAreNotInlined) {
    std::string functions = "uint f0(uint x) { return x * x + (x >> 3); }\n";
    for (int i = 1; i <= 16; ++i)
        functions += fmt::format("uint f{0}(uint x) {{ return f{1}(f{1}(x) + {0}); }}\n", i, i - 1);
    const std::function<unsigned(int, unsigned)> f = [&](int i, unsigned x) {
        return i == 0 ? x * x + (x >> 3) : f(i - 1, f(i - 1, x) + i);
    };
    const Outcome outcome = draw(functions, "f16(pixel.x) >> 24");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(red_at(7), f(16, 7) >> 24);
}

TEST_F(HardKernel, WarningsHaveTheirFileAndLineEveryTime) {
    // The second and third builds come from the driver's cache.
    for (const int line : {2, 2, 5}) {
        const Outcome outcome = draw(std::string(line - 1, '\n') + "int f(void) { return 2.5f; }", "f()");
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err,
                    HasSubstr(file + ':' + std::to_string(line) + ":22: warning: implicit conversion"));
    }
}

TEST_F(HardKernel, RunsWithoutLlvmOrWithABrokenOneAndSaysSo) {
    const std::string cache = "XDG_CACHE_HOME=" + folder / "cache";
    fs::create_directory(folder / "bin");
    fs::create_symlink("/usr/bin/ld", folder / "bin/ld");  // PoCL's own need.
    const Outcome missing = draw("", "pixel.x % 200", {cache, "PATH=" + folder / "bin"});
    EXPECT_THAT(missing.err, HasSubstr("vectorised: clang-15 is not on the PATH"));
    EXPECT_EQ(red_at(207), 7);

    fs::create_symlink("/bin/false", folder / "bin/opt-15");
    const Outcome broken =
        draw("", "pixel.x % 100", {cache, "PATH=" + folder / "bin:" + std::getenv("PATH")});
    EXPECT_THAT(broken.err, HasSubstr("not vectorised: opt-15 failed"));
    EXPECT_EQ(red_at(109), 9);
}

TEST_F(HardKernel, ADamagedOrUnusableCacheDoesNotMatter) {
    const auto expect_vectorised = [&](const std::string& cache) {
        fs::remove(folder / "out.png");
        EXPECT_THAT(
            draw("", "pixel.x % 50", {"XDG_CACHE_HOME=" + cache, "POCL_CACHE_DIR=" + folder / "pocl"}).err,
            Not(HasSubstr("vectorised")));
        EXPECT_EQ(red_at(53), 3);
    };
    expect_vectorised(folder / "cache");
    const fs::path entry = *fs::directory_iterator(folder / "cache/clgl/kernels");
    const auto size = fs::file_size(entry);
    fs::resize_file(entry, size / 2);
    expect_vectorised(folder / "cache");
    EXPECT_EQ(fs::file_size(entry), size);
    expect_vectorised(file);  // No folder can be made there.
}

}  // namespace
}  // namespace clgl::test
