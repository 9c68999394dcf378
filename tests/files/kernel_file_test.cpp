#include "kernel_file.hpp"

#include "samples.hpp"
#include "text_file.hpp"

namespace clgl::test {

using KernelFiles = InFolder;

TEST_F(KernelFiles, TheByteOrderMarkIsDropped) {
    EXPECT_EQ(read_source(file("k.cl", "\xEF\xBB\xBF// é\r\n")), "// é\r\n");
}

TEST_F(KernelFiles, NoBreakSpacesBecomeSpacesOutsideStrings) {
    EXPECT_EQ(read_source(file("k.cl", "// 5\"\nint\u00A0i; f(\"\u00A0\",\u00A0i);")),
              "// 5\"\nint i; f(\"\u00A0\", i);");
}

TEST_F(KernelFiles, WhatIsNotSourceIsNamed) {
    const auto refused = [](const std::string& path) { return refusal([&] { read_source(path); }); };
    EXPECT_THAT(refused(folder / "gone.cl"), AllOf(HasSubstr("gone.cl"), HasSubstr("No such file")));
    EXPECT_THAT(refused(folder.path()), HasSubstr("folder"));
    EXPECT_THAT(refused(file("wide.cl", {"\xFF\xFEk\0", 4})), HasSubstr("UTF-16 text"));
    EXPECT_THAT(refused(file("k.bin", {"ELF\0", 4})), HasSubstr("binary"));
    std::filesystem::resize_file(file("huge.cl", ""), (max_source_mib << 20) + 1);
    EXPECT_THAT(refused(folder / "huge.cl"), HasSubstr("limit of 64 MiB"));
}

TEST_F(KernelFiles, TheSourceChangesWithAnyHeaderEvenInACycle) {
    const std::string outer = file("lib/outer.h", "#include \"inner.h\"\n");
    const std::string inner = file("lib/inner.h", "#include \"../lib/outer.h\"\n");
    const std::string main = file("k.cl", "#  include \"lib/outer.h\"\n#include <elsewhere.h>\n#include");
    const KernelFile before = read_kernel_file(main);
    EXPECT_THAT(before.headers, testing::ElementsAre(outer, inner));
    EXPECT_THAT(before.source, HasSubstr("#  include \"" + outer + "\"\n#include <elsewhere.h>\n"));
    EXPECT_EQ(read_kernel_file(main).source, before.source);
    write_text(inner, "// edited");
    EXPECT_NE(read_kernel_file(main).source, before.source);
}

TEST(BuildLog, PoclsFormIsRearranged) {
    const std::string log =
        "error: a: b/k.cl:3:27 <Spelling=/pocl/names.h:184:24>: no function for call to '_cl_sin'\n"
        "warning: " +
        std::filesystem::absolute("a: b/h.h").string() +
        ":2:4: unused: x\n"
        "error: no place\nDevice cpu failed to build the program\n";
    EXPECT_EQ(readable_build_log({"a: b/k.cl"}, log),
              "a: b/k.cl:3:27: error: no function for call to 'sin'\na: b/h.h:2:4: warning: unused: "
              "x\nerror: no place");
}

TEST(BuildLog, ClangsFormKeepsItsExcerptAndLosesTheNoise) {
    const std::string message = "k.cl:1:3: error: no function\n    1 | a=sin();\n      |   ^~~";
    const std::string noise =
        "\nopencl-c.h:9:3: note: candidate function\n    9 | float sin(float);\nCompilation failed\n";
    EXPECT_EQ(readable_build_log({"k.cl"}, "Compilation started\n" + message + noise), message);
}

}  // namespace clgl::test
