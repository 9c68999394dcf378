// Runs a user's shade() as the demo does, without the demo.
#pragma once

#include <clgl/clgl.hpp>
#include <cstdint>
#include <vector>

#include "cl_api.hpp"
#include "shade_source.hpp"

namespace clgl::test {

constexpr Size input_size{640, 480};
constexpr float shade_time = 1.25F;

/// What input_at reads, as RGBA bytes: smooth in two channels, and chequered in the third.
inline std::vector<std::uint32_t> input_pixels() {
    std::vector<std::uint32_t> pixels;
    for (std::uint32_t y = 0; y < input_size.height; ++y) {
        for (std::uint32_t x = 0; x < input_size.width; ++x) {
            pixels.push_back((x * 255 / input_size.width) | (y * 255 / input_size.height) << 8 |
                             ((x / 13 + y / 9) % 2 * 200) << 16 | 0xFF000000);
        }
    }
    return pixels;
}

/// Of RGBA pixels, those with a colour that differs by more than `tolerance`.
inline double differing_percent(const std::vector<std::uint8_t>& a, const std::vector<std::uint8_t>& b,
                                int tolerance) {
    double count = 0;
    for (std::size_t i = 0; i < a.size(); i += 4) {
        const auto differs = [&](std::size_t channel) {
            return std::abs(a[i + channel] - b[i + channel]) > tolerance;
        };
        if (differs(0) || differs(1) || differs(2)) ++count;
    }
    return 400 * count / static_cast<double>(a.size());
}

class ShadeRunner {
public:
    ShadeRunner(Session& session, const KernelFile& file, const BuildOptions& options = {})
        : program(session, shade_source(file, {}), options),
          input_(cl::Context(session.context(), true), CL_MEM_COPY_HOST_PTR, input_size.pixels() * 4,
                 input_pixels().data()) {}

    void paint(const Acquired& picture) {
        cl_mem none = nullptr;
        program.paint("clgl_shade", picture, 0, shade_time, cl_float2{}, 0, none, input_(), input_size, none);
    }

    Program program;

private:
    cl::Buffer input_;
};

}  // namespace clgl::test
