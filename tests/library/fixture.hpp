// GL contexts and sessions for tests of the library.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "display.hpp"
#include "scene.hpp"

namespace clgl::test {

/// Pixels as 0xAARRGGBB, top row first.
using Words32 = std::vector<std::uint32_t>;

/// An offscreen debug context. Display::swap throws if GL has reported an error.
DisplayOptions offscreen(Size size, std::optional<WindowSystem> system = {});

/// Runs `check` for each device, on EGL and, if there is a display, on GLX.
void for_each_device(Size canvas, const std::function<void(Display&, Session&)>& check);
/// Those that nothing rules out. There are always at least three.
std::vector<std::string> usable_strategies(const Session& session);

/// `work` must throw an Error of this kind, whose message holds `cause`.
void expect_error(Fault fault, const std::string& cause, const std::function<void()>& work);

Words32 read_texture(const Gl& gl, GLuint texture, Size size);
void write_texture(const Gl& gl, GLuint texture, Size size, const Words32& pixels);

/// `pattern(out, size, seed)` writes pattern_pixels; `add(out, size, in, amount)` adds to each pixel.
extern const char* const test_kernels;
Words32 pattern_pixels(Size size, std::uint32_t seed);

}  // namespace clgl::test
