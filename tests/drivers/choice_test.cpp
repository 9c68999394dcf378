// What a session chooses, on a GPU that shares only small objects.
#include "cl_devices.hpp"
#include "fixture.hpp"

namespace clgl::test {
namespace {

TEST(Choice, ReturnsToTheBestStrategyOnceThePictureFitsAgain) {
    const char* faults = std::getenv("CLGL_FAULT");
    if (faults == nullptr || std::string_view(faults) != "gpu,out-of-memory")
        GTEST_SKIP() << "it runs under CLGL_FAULT=gpu,out-of-memory";
    const Display display(offscreen({8, 8}));
    Session session({.platform = "pocl"});
    SharedPicture picture(session, {100, 100});
    EXPECT_EQ(session.strategy().name, "texture");
    picture.resize({601, 500});
    EXPECT_EQ(session.strategy().name, "copy");
    picture.resize({100, 100});
    EXPECT_EQ(session.strategy().name, "texture");
}

TEST(Choice, TakesTheFasterOfTwoCpuDrivers) {
    const std::vector<int> ranks{speed_rank(CL_DEVICE_TYPE_GPU, "rusticl"),
                                 speed_rank(CL_DEVICE_TYPE_CPU, "Intel(R) OpenCL"),
                                 speed_rank(CL_DEVICE_TYPE_CPU, "Portable Computing Language"),
                                 speed_rank(CL_DEVICE_TYPE_CPU, "rusticl"),
                                 speed_rank(CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU, "Oclgrind")};
    EXPECT_EQ(std::ranges::adjacent_find(ranks, std::greater_equal()), ranks.end());
}

}  // namespace
}  // namespace clgl::test
