// No frame may be stale, torn or out of order, however busy the device is.
#include <thread>

#include "cl_program.hpp"
#include "fixture.hpp"

namespace clgl::test {
namespace {

// Each frame takes its own time before it writes its number into every pixel.
constexpr const char* dawdling_kernel = R"(
kernel void number(OutPicture out, int2 size, uint frame, uint delay) {
    uint noise = frame + lane_y();
    for (uint i = 0; i < delay; ++i) noise = noise * 1664525u + (noise >> 9);
    put_packed(out, size, (uintN)(0xFF000000u | frame | (noise == 1 && delay > 9999)));
})";

/// Keeps the device busy from a context of its own.
std::jthread load_device(cl_device_id id) {
    return std::jthread([device = cl::Device(id, true)](const std::stop_token& stop) {
        const cl::Context context(device);
        const cl::CommandQueue queue(context, device);
        constexpr std::size_t bytes = 16 << 20;
        const cl::Buffer buffer(context, CL_MEM_READ_WRITE, 2 * bytes);
        while (!stop.stop_requested()) {
            queue.enqueueFillBuffer(buffer, 1, 0, bytes);
            queue.enqueueCopyBuffer(buffer, buffer, 0, bytes, bytes);
            queue.finish();
        }
    });
}

TEST(StaleFrames, NoneUnderLoad) {
    const char* asked = std::getenv("CLGL_TEST_FRAMES");
    const int frames = asked != nullptr ? std::min(std::stoi(asked), 10'000) : 100;
    // Reading a frame back would make the pipeline wait, and hide any race. So each is drawn small into
    // a cell of its own, and all are checked at the end.
    constexpr int cell = 8;
    constexpr int across = 100;

    for_each_device({cell * across, cell * across}, [&](Display& display, Session& session) {
        Program program(session, dawdling_kernel, {.wide = true});
        const std::jthread load = load_device(session.device().id);
        for (const std::string& strategy : usable_strategies(session)) {
            session.switch_strategy(strategy);
            SharedPicture picture(session, {256, 128}, 3);
            display.canvas().bind();
            display.gl().Clear(GL_COLOR_BUFFER_BIT);
            for (int started = 0, shown = 0; shown < frames; ++shown) {
                for (; started < frames && picture.wants_frame(); ++started)
                    program.paint("number", picture.acquire(), started, started * 37 % 300);
                picture.advance();
                display.gl().Viewport(shown % across * cell, shown / across * cell, cell, cell);
                picture.draw();
                display.swap();
            }
            const Words32 log = read_texture(display.gl(), display.canvas().texture, display.canvas().size);
            int wrong = 0;
            for (int frame = 0; frame < frames; ++frame) {
                for (int i = 0; i < cell * cell; ++i) {
                    const int place =
                        (frame / across * cell + i / cell) * cell * across + frame % across * cell + i % cell;
                    wrong += log[place] != (0xFF000000U | frame) ? 1 : 0;
                }
            }
            EXPECT_EQ(wrong, 0) << strategy;
        }
    });
}

}  // namespace
}  // namespace clgl::test
