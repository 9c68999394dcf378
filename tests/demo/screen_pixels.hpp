#pragma once

#include <string>

#include "pixels.hpp"

namespace clgl::test {

/// What the X server shows of a window, which must lie wholly on its screen.
Pixels screen_pixels(const std::string& display_name, unsigned long window);

}  // namespace clgl::test
