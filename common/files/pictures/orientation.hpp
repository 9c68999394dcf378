// Cameras store a photo as the sensor saw it, and note in EXIF how to turn it.
#pragma once

#include <string_view>

#include "pixels.hpp"

namespace clgl {

/// The orientation in a block of EXIF data, 1 to 8. It is 1, upright, where the block gives none.
int exif_orientation(std::string_view block);

/// Mirrored and turned as `orientation` asks.
Pixels upright(Pixels pixels, int orientation);

}  // namespace clgl
