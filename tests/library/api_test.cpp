// Adopted contexts, scopes and errors.
#include <gmock/gmock.h>

#include "cl_devices.hpp"
#include "cl_program.hpp"
#include "fixture.hpp"

namespace clgl::test {
namespace {

TEST(Api, NeedsACurrentGlContext) {
    expect_error(Fault::bad_input, "no OpenGL context", [] { Session session; });
}

TEST(BuildLog, FollowsLineDirectivesThatTheCompilerIgnored) {
    const std::string source =
        "ours\n#line 1\nfirst\n#line 7 \"my \\\"file\\\".cl\"\nseventh\neighth\n#line 2\nsecond";
    EXPECT_EQ(follow_line_directives(
                  "<kernel>:3:1: a\n  first\nIn file included from <kernel>:6:\n<kernel>:8:4: b", source),
              "<kernel>:1:1: a\n  first\nIn file included from my \"file\".cl:8:\nmy \"file\".cl:2:4: b\n");
}

TEST(Api, AdoptsAQueueWhoseContextCannotShare) {
    const Display display(offscreen({8, 8}));
    const cl::Device device = select_devices("", "").front().device;
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device);

    Session session({.queue = queue()});
    EXPECT_EQ(session.context(), context());
    EXPECT_EQ(session.queue(), queue());
    expect_error(Fault::unsupported, "without this GL context's properties",
                 [&] { session.switch_strategy("texture"); });

    SharedPicture picture(session, {21, 4});
    Program(session, test_kernels, {.wide = true}).paint("pattern", picture.acquire(), 5U);
    EXPECT_EQ(read_texture(display.gl(), picture.texture(), {21, 4}), pattern_pixels({21, 4}, 5));
}

TEST(Api, AnExceptionReleasesTheScope) {
    for_each_device({8, 8}, [](Display& display, Session& session) {
        Program program(session, test_kernels, {.wide = true});
        SharedPicture picture(session, {21, 4});
        for (std::uint32_t seed = 0; const std::string& strategy : usable_strategies(session)) {
            session.switch_strategy(strategy);
            expect_error(Fault::failed, "clCreateKernel failed with CL_INVALID_KERNEL_NAME (-46)", [&] {
                const Acquired frame = picture.acquire();
                program.paint("pattern", frame, ++seed);
                program.paint("misspelt", frame);
            });
            EXPECT_EQ(read_texture(display.gl(), picture.texture(), {21, 4}), pattern_pixels({21, 4}, seed))
                << strategy;
        }
    });
}

TEST(Api, MisuseIsNamedAndHarmless) {
    const Display display(offscreen({8, 8}));
    Session session({.strategy = "copy"});
    SharedPicture picture(session, {21, 4});
    Program program(session, test_kernels, {.wide = true});

    expect_error(Fault::bad_input, "each side must be", [&] { picture.resize({0, 4}); });
    expect_error(Fault::bad_input, "1, 2 or 3", [&] { SharedPicture(session, {4, 4}, 4); });
    expect_error(Fault::bad_input, "0 bytes", [&] { SharedBuffer(session, 0); });
    expect_error(Fault::bad_input, "no strategy 'fast'", [&] { session.switch_strategy("fast"); });
    expect_error(Fault::bad_input, ":2:", [&] { Program(session, "\nkernel void broken( {}"); });
    {
        const Acquired frame = picture.acquire();
        expect_error(Fault::bad_input, "still acquired", [&] { picture.draw(); });
        expect_error(Fault::bad_input, "still acquired", [&] { picture.resize({5, 5}); });
        expect_error(Fault::bad_input, "still acquired", [&] { session.switch_strategy("buffer"); });
        program.paint("pattern", frame, 9U);
    }
    EXPECT_EQ(read_texture(display.gl(), picture.texture(), {21, 4}), pattern_pixels({21, 4}, 9));
}

}  // namespace
}  // namespace clgl::test
