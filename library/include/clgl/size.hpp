// The size of a picture.
#pragma once

#include <cstddef>

namespace clgl {

/// In pixels. It has the layout of OpenCL's `int2`, so it can be a kernel argument.
struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr std::size_t pixels() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
    friend constexpr bool operator==(Size a, Size b) { return a.width == b.width && a.height == b.height; }
};

}  // namespace clgl
