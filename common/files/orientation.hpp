// Cameras store a photo as the sensor saw it, and note in EXIF how to turn it.
#pragma once

#include <string_view>

#include "pixels.hpp"

namespace clgl {

/// The EXIF orientation of a JPEG or PNG file, 1 to 8. It is 1, upright, where the file gives none.
int exif_orientation(std::string_view file_bytes);

/// A copy of the RGBA pixels `stored`, mirrored and turned as `orientation` asks. It takes over `room`.
Pixels upright(const std::uint8_t* stored, Size stored_size, int orientation, std::vector<std::uint8_t> room);

}  // namespace clgl
