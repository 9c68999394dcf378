// Parameters, as the overlay uses them.
#include <gtest/gtest.h>

#include "cl_api.hpp"
#include "headless_context.hpp"
#include "scene.hpp"

namespace clgl::test {
namespace {

TEST(Sliders, EndWhereTheDeviceStillShowsFrames) {
    const HeadlessContext context;
    const Session session({.strategy = "copy", .device = "cpu"});
    const Parameter& bodies = find_scene("nbody").parameters.front();
    const auto [least, most] = slider_range(bodies, session, {1280, 720});
    EXPECT_EQ(least, 1);
    EXPECT_GE(most, 4096);
    // No core does more pairs than this in a quarter of a second.
    const cl::Device device(session.device().id, true);
    EXPECT_LT(1.0 * most * most, 2e9 * device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
    EXPECT_TRUE(bodies.allows("1048576"));
}

TEST(Sliders, KeepWhatTheUserChoseWhenAFileDeclaresThemAgain) {
    const auto speed = [](int most, const char* initial) {
        return std::vector<Parameter>{{"speed", "", Parameter::Integers{0, most}, initial}};
    };
    Parameters parameters(speed(9, "1"));
    parameters.declare(speed(9, "2"));
    EXPECT_EQ(parameters.integer("speed"), 2);
    const unsigned before = parameters.revision();
    parameters.set("speed", "2");
    EXPECT_EQ(parameters.revision(), before);
    parameters.set("speed", "8");
    EXPECT_NE(parameters.revision(), before);
    parameters.declare(speed(20, "3"));
    EXPECT_EQ(parameters.integer("speed"), 8);
    parameters.declare(speed(5, "3"));
    EXPECT_EQ(parameters.integer("speed"), 3);
}

}  // namespace
}  // namespace clgl::test
