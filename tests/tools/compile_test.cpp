#include "samples.hpp"

namespace clgl::test {

class CompileCommand : public InFolder {
protected:
    /// What a successful `clgl compile` prints.
    static std::string compiled(Words arguments) {
        arguments.insert(arguments.begin(), "compile");
        const Outcome outcome = run_clgl(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    }
};

TEST_F(CompileCommand, FiguresSurviveTheDeviceBinary) {
    const std::string kernel = file("tile.cl", R"(
        __attribute__((reqd_work_group_size(8, 4, 1))) kernel void tile(global float* data, int from) {
            local float shared[FLOATS];
            shared[get_local_id(0)] = data[get_global_id(0)];
            barrier(CLK_LOCAL_MEM_FENCE);
            data[get_global_id(0)] = shared[from];
        })");
    const std::string binary = folder / "tile.bin";
    const auto has_the_row = testing::ContainsRegex("tile +2 +[0-9]+ +[0-9]+ +8x4x1 +256 ");
    EXPECT_THAT(compiled({"-D", "FLOATS=64", kernel, "-o", binary}), has_the_row);
    EXPECT_THAT(compiled({binary}), has_the_row);
#ifndef __SANITIZE_ADDRESS__  // It would report PoCL's own read past the end.
    expect_failure(run_clgl({"compile", file("cut.bin", read_text(binary).substr(0, 1000))}), 2, "binary");
#endif
}

TEST_F(CompileCommand, ObjectsLink) {
    const std::string object = folder / "twice.o";
    const std::string user =
        file("use.cl", "int twice(int); kernel void use(global int* a) { *a = twice(*a); }");
    EXPECT_THAT(compiled({"-c", file("twice.cl", "int twice(int x) { return 2 * x; }"), "-o", object}),
                HasSubstr("compiled for"));
    EXPECT_THAT(compiled({user, object}), HasSubstr("\nuse "));
    expect_failure(run_clgl({"compile", user}), 2, "does not build");
}

TEST_F(CompileCommand, ErrorsPointIntoTheUsersOwnFiles) {
    const std::string header = file("mes noyaux é/aide.h", "\nint help(void) { return lost; }");
    std::ignore = file("other headers/far.h", "#define FAR 1");
    const std::string kernel = file("mes noyaux é/K.CL",
                                    "\xEF\xBB\xBF#include \"aide.h\"\r\n#include <far.h> // é\r\nkernel void "
                                    "k(global int* a) {\r\n  *a = FAR + gone; }");
    const Outcome outcome =
        run_clgl({"compile", kernel, "-I", folder / "other headers", "-o", folder / "k.bin"});
    expect_failure(outcome, 2, header + ":2:25: error: ");
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(kernel + ":4:14: error: "), Not(HasSubstr("far.h"))));
    EXPECT_FALSE(std::filesystem::exists(folder / "k.bin"));
}

TEST_F(CompileCommand, ShadeFilesBecomeKernels) {
    const std::string start = "float4 shade(int2 pixel, Frame frame, Input input) {\n";
    EXPECT_THAT(compiled({file("good.cl", start + "return input_at(input, pixel); }")}),
                HasSubstr("\nclgl_shade "));
    expect_failure(run_clgl({"compile", file("bad.cl", start + "return gone; }")}), 2, "bad.cl:2:8: error: ");
}

TEST_F(CompileCommand, BadInputIsNamed) {
    const std::string kernel = file("k.cl", "kernel void k() {}");
    expect_failure(run_clgl({"compile", kernel, "--options", "-no-such-option"}), 2, "-no-such-option");
    expect_failure(run_clgl({"compile", kernel, "-o", kernel}), 2, "also an input");
    expect_failure(run_clgl({"compile", "-c", kernel, kernel}), 2, "one file");
    expect_failure(run_clgl({"compile", file("zeros", std::string(4096, '\0'))}), 2, "not source text");
    expect_failure(run_clgl({"compile", file("cut.spv", "\x03\x02\x23\x07 and no more")}), 2, "truncated");
}

TEST_F(CompileCommand, SpirVBuildsWhereTheDeviceTakesIt) {
    // clang-format off
    const std::vector<std::uint32_t> module{
        0x07230203, 0x10000, 0, 5, 0,      // Version 1.0, identifiers below 5.
        0x20011, 4, 0x20011, 6,            // The capabilities Addresses and Kernel.
        0x3000E, 2, 2,                     // OpenCL's memory model, with 64-bit pointers.
        0x4000F, 6, 3, 'n' | 'o' << 8,     // %3 is the kernel "no".
        0x20013, 1, 0x30021, 2, 1,         // %1 is void, and %2 a function that returns it.
        0x50036, 1, 3, 0, 2,               // %3 begins,
        0x200F8, 4, 0x100FD, 0x10038};     // returns and ends.
    // clang-format on
    const Outcome outcome = run_clgl(
        {"compile", file("no.spv", {reinterpret_cast<const char*>(module.data()), module.size() * 4})});
    if (outcome.status == 3) {
        EXPECT_THAT(outcome.err, HasSubstr("is SPIR-V"));
        GTEST_SKIP() << "this device takes no SPIR-V";
    }
    EXPECT_THAT(outcome.out, HasSubstr("\nno ")) << outcome.err;
}

}  // namespace clgl::test
