#include "fixture.hpp"

#include <gmock/gmock.h>

#include "cl_devices.hpp"
#include "gl_state.hpp"

namespace clgl::test {

const char* const test_kernels = R"(
kernel void pattern(OutPicture out, int2 size, uint seed) {
    put_packed(out, size, (as_uintN(lane_x()) + (uint)(lane_y() * size.x) + seed) * 2654435761u);
}
kernel void add(OutPicture out, int2 size, InPicture in, uint amount) {
    if (!is_outside(size)) put_packed(out, size, get_packed(in, size, lane_origin()) + amount);
})";

Words32 pattern_pixels(Size size, std::uint32_t seed) {
    Words32 pixels(size.pixels());
    for (std::uint32_t& pixel : pixels) pixel = seed++ * 2654435761U;
    return pixels;
}

DisplayOptions offscreen(Size size, std::optional<WindowSystem> system) {
    return {{.size = size, .system = system, .debug = true}, true};
}

void for_each_device(Size canvas, const std::function<void(Display&, Session&)>& check) {
    for (const auto system : {std::optional<WindowSystem>(), std::optional(WindowSystem::glx)}) {
        Display display(offscreen(canvas, system));
        for (const DeviceEntry& device : select_devices("", "")) {
            SCOPED_TRACE(device.name + " on " + std::string(display.gl().binding().name));
            Session session({.platform = std::to_string(device.platform_index),
                             .device = std::to_string(device.device_index)});
            check(display, session);
        }
        display.swap();
        if (display.gl().binding().system == WindowSystem::wgl || std::getenv("DISPLAY") == nullptr) break;
    }
}

std::vector<std::string> usable_strategies(const Session& session) {
    std::vector<std::string> names;
    for (const StrategyInfo& strategy : session.strategies()) {
        EXPECT_FALSE(strategy.failed) << strategy.name << ": " << strategy.problem;
        if (strategy.problem.empty()) names.emplace_back(strategy.name);
    }
    EXPECT_GE(names.size(), std::getenv("CLGL_TEST_IMPORTS") != nullptr ? 4U : 3U);
    return names;
}

void expect_error(Fault fault, const std::string& cause, const std::function<void()>& work) {
    try {
        work();
        ADD_FAILURE() << "nothing was thrown; expected: " << cause;
    } catch (const Error& error) {
        EXPECT_EQ(error.fault(), fault) << error.what();
        EXPECT_THAT(error.what(), testing::HasSubstr(cause));
    }
}

Words32 read_texture(const Gl& gl, GLuint texture, Size size) {
    Words32 pixels(size.pixels());
    const BoundTexture bound(gl, GL_TEXTURE_2D, texture);
    const PixelTransfer transfer(gl, PixelTransfer::Direction::pack, 0, 0);
    gl.GetTexImage(GL_TEXTURE_2D, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels.data());
    return pixels;
}

void write_texture(const Gl& gl, GLuint texture, Size size, const Words32& pixels) {
    const BoundTexture bound(gl, GL_TEXTURE_2D, texture);
    const PixelTransfer transfer(gl, PixelTransfer::Direction::unpack, 0, 0);
    gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                     pixels.data());
}

}  // namespace clgl::test
