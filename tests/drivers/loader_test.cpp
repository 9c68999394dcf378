// Older loaders, such as that of ROCm 6.1, lack later functions. A program that links one does not start.
#include <gmock/gmock.h>

#include <regex>

#include "render.hpp"

namespace clgl::test {
namespace {

TEST(OldLoader, NoBinaryLinksMoreThanOpenCl12) {
    // That loader exports no extension function either, although ocl-icd files them under 1.0 and 1.1.
    const std::regex too_new(R"(U (cl\w+(KHR|EXT)@\S+|\w+@OPENCL_[^1]\S+))");
    int binaries_with_opencl = 0;
    for (const char* folder : {"bin", "lib"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(built(folder))) {
            if (!entry.is_regular_file() || entry.is_symlink()) continue;
            const std::string imports = run({"nm", "--dynamic", "--undefined-only", entry.path()}).out;
            binaries_with_opencl += imports.find("@OPENCL_1.0") != std::string::npos ? 1 : 0;
            std::smatch found;
            EXPECT_FALSE(std::regex_search(imports, found, too_new)) << entry.path() << " links " << found[1];
        }
    }
    EXPECT_GE(binaries_with_opencl, 2);
}

TEST(OldLoader, RunsTheDemo) {
    const char* path = std::getenv("LD_LIBRARY_PATH");
    const Words environment{"LD_LIBRARY_PATH=" + built("lib/tests/old-loader") +
                            (path != nullptr ? std::string(":") + path : "")};
    ASSERT_THAT(run({"ldd", built("bin/clgl")}, environment).out,
                testing::HasSubstr("old-loader/libOpenCL.so.1"));
    const Rendering rendering =
        render_with_report({"--scene", "gradient", "--size", "333x77", "--frames", "2"}, environment);
    EXPECT_TRUE(looks_like(rendering.pixels, gradient_reference({333, 77}, 1)));
}

}  // namespace
}  // namespace clgl::test
