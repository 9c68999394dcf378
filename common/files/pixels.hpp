// A picture in host memory.
#pragma once

#include <clgl/size.hpp>
#include <cstdint>
#include <vector>

namespace clgl {

/// 8-bit RGBA with straight alpha, top row first, no padding between rows.
struct Pixels {
    Size size;
    std::vector<std::uint8_t> rgba;
};

}  // namespace clgl
