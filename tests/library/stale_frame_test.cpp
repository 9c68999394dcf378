// No frame may be stale, torn or out of order, however busy the device is.
#include <thread>

#include "cl_program.hpp"
#include "fixture.hpp"
#include "gl_state.hpp"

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

int frames_to_check() {
    const char* asked = std::getenv("CLGL_TEST_FRAMES");
    return asked != nullptr ? std::min(std::stoi(asked), 10'000) : 100;
}

int fewer_frames() {
    return std::max(frames_to_check() / 10, 40);
}

// Reading a frame back would make the pipeline wait, and hide any race. So each is drawn small into a cell of
// its own, and all are checked at the end.
constexpr int cell = 8;
constexpr int across = 100;

int wrong_pixels(Display& display, Session& session, Program& program, int frames, int frames_in_flight) {
    SharedPicture picture(session, {256, 128}, frames_in_flight);
    display.canvas().bind();
    display.gl().Clear(GL_COLOR_BUFFER_BIT);
    for (int started = 0, shown = 0; shown < frames; ++shown) {
        for (; started < frames && picture.wants_frame(); ++started) {
            // As for a window that is uncovered: GL reads the last frame up to the moment of the acquire.
            if (shown > 0 && frames_in_flight < 3) picture.draw();
            program.paint("number", picture.acquire(), started, started * 37 % 300);
            // Now and then the kernel ends before anything flushes that draw.
            if (frames_in_flight < 3 && started % 3 == 0) clFinish(session.queue());
        }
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
    return wrong;
}

TEST(StaleFrames, NoneUnderLoad) {
    for_each_device({cell * across, cell * across}, [&](Display& display, Session& session) {
        Program program(session, dawdling_kernel, {.wide = true});
        const std::jthread load = load_device(session.device().id);
        for (const std::string& strategy : usable_strategies(session)) {
            SCOPED_TRACE(strategy);
            session.switch_strategy(strategy);
            EXPECT_EQ(wrong_pixels(display, session, program, frames_to_check(), 3), 0);
            EXPECT_EQ(wrong_pixels(display, session, program, fewer_frames(), 2), 0);
            EXPECT_EQ(wrong_pixels(display, session, program, fewer_frames(), 1), 0);
        }
    });
}

constexpr const char* counting_kernel = R"(
kernel void count(read_only image2d_t in, write_only image2d_t out, uint delay) {
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    uint noise = pixel.y;
    for (uint i = 0; i < delay; ++i) noise = noise * 1664525u + (noise >> 9);
    write_imagef(out, pixel, read_imagef(in, pixel) + 1.0f + (noise == 1 && delay > 9999));
})";

/// OpenCL adds 1 on the way from one texture to another, and GL copies the result back. Any stale frame,
/// in either direction, leaves the count short.
TEST(StaleFrames, NoneInAdoptedObjects) {
    const int frames = fewer_frames();
    constexpr Size size{96, 64};
    for_each_device({8, 8}, [&](Display& display, Session& session) {
        const Gl& gl = display.gl();
        Program program(session, counting_kernel);
        const std::jthread load = load_device(session.device().id);
        for (const std::string& strategy : usable_strategies(session)) {
            session.switch_strategy(strategy);
            std::vector<float> counts(size.pixels());
            const std::array<GlTexture, 2> textures{GlTexture(gl), GlTexture(gl)};
            for (const GlTexture& texture : textures) {
                const BoundTexture bound(gl, GL_TEXTURE_2D, texture.name());
                gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
                gl.TexImage2D(GL_TEXTURE_2D, 0, GL_R32F, size.width, size.height, 0, GL_RED, GL_FLOAT,
                              counts.data());
            }
            AdoptedTexture in(session, GL_TEXTURE_2D, textures[0].name());
            AdoptedTexture out(session, GL_TEXTURE_2D, textures[1].name());
            const GlFramebuffer reader(gl);
            const BoundFramebuffer source(gl, GL_READ_FRAMEBUFFER, reader.name());
            gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                    textures[1].name(), 0);
            const BoundTexture target(gl, GL_TEXTURE_2D, textures[0].name());
            for (int frame = 0; frame < frames; ++frame) {
                {
                    const AcquiredSet held(
                        {{in, Access::read}, {out, frame % 2 == 0 ? Access::write : Access::read_write}});
                    program.run("count", {.items = {size.width, size.height}, .group = {32, 1}},
                                {held[0], held[1], static_cast<unsigned>(frame * 37 % 300)});
                }
                gl.CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size.width, size.height);
            }
            gl.GetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_FLOAT, counts.data());
            EXPECT_EQ(std::ranges::count(counts, static_cast<float>(frames)), size.pixels())
                << strategy << ": " << counts[0];
        }
    });
}

}  // namespace
}  // namespace clgl::test
