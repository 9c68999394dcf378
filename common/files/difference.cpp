#include "difference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <clgl/error.hpp>
#include <cmath>
#include <cstring>
#include <limits>

namespace clgl {
namespace {

void require_same_size(Size a, Size b) {
    if (a == b) return;
    throw Error(Fault::failed, fmt::format("the pictures differ in size: {}x{} and {}x{}", a.width, a.height,
                                           b.width, b.height));
}

std::uint8_t channel_error(std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(a > b ? a - b : b - a);
}

std::uint8_t pixel_error(const std::uint8_t* a, const std::uint8_t* b) {
    return std::max(std::max(channel_error(a[0], b[0]), channel_error(a[1], b[1])),
                    std::max(channel_error(a[2], b[2]), channel_error(a[3], b[3])));
}

}  // namespace

Difference compare_pixels(const Pixels& a, const Pixels& b, int tolerance) {
    require_same_size(a.size, b.size);
    Difference difference;
    std::uint64_t squared_error = 0;
    // Most blocks are equal and are skipped. The sums of one fit 32 bits, which vectorises well.
    constexpr std::size_t block_bytes = 16384;
    for (std::size_t start = 0; start < a.rgba.size(); start += block_bytes) {
        const std::size_t bytes = std::min(block_bytes, a.rgba.size() - start);
        const std::uint8_t* left = &a.rgba[start];
        const std::uint8_t* right = &b.rgba[start];
        if (std::memcmp(left, right, bytes) == 0) continue;
        std::uint8_t largest = 0;
        std::uint32_t differing = 0;
        std::uint32_t squares = 0;
        for (std::size_t at = 0; at < bytes; at += 4) {
            const std::uint8_t error = pixel_error(left + at, right + at);
            largest = std::max(largest, error);
            differing += error > tolerance ? 1 : 0;
            for (std::size_t colour = at; colour < at + 3; ++colour) {
                const std::uint32_t step = channel_error(left[colour], right[colour]);
                squares += step * step;
            }
        }
        difference.max_error = std::max<int>(difference.max_error, largest);
        difference.differing_pixels += differing;
        squared_error += squares;
    }
    const double peak = 255.0 * 255.0 * 3 * static_cast<double>(a.size.pixels());
    difference.psnr_db = squared_error == 0 ? std::numeric_limits<double>::infinity()
                                            : 10 * std::log10(peak / static_cast<double>(squared_error));
    return difference;
}

Pixels difference_picture(const Pixels& a, const Pixels& b, int tolerance) {
    require_same_size(a.size, b.size);
    Pixels marked = a;
    const std::uint8_t* other = b.rgba.data();
    std::uint8_t* const end = marked.rgba.data() + marked.rgba.size();
    for (std::uint8_t* pixel = marked.rgba.data(); pixel != end; pixel += 4, other += 4) {
        const std::uint8_t error = pixel_error(pixel, other);
        const auto grey = static_cast<std::uint8_t>((pixel[0] + 2 * pixel[1] + pixel[2]) / 16);
        const bool differs = error > tolerance;
        pixel[0] = differs ? 255 : grey;
        pixel[1] = differs ? error : grey;
        pixel[2] = differs ? 0 : grey;
        pixel[3] = 255;
    }
    return marked;
}

}  // namespace clgl
