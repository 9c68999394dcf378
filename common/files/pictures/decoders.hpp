// One function for each family of picture formats. They throw Error with a cause that names no file.
#pragma once

#include <clgl/error.hpp>
#include <string>
#include <string_view>

#include "pixels.hpp"

namespace clgl {

/// A picture as its file holds it.
struct StoredPicture {
    Pixels pixels;
    /// The four bytes of a pixel are not RGBA but cyan, magenta, yellow and black, with 255 for no ink.
    bool is_cmyk = false;
    /// The same RGBA in 16 bits, where the file has them and a profile.
    std::vector<std::uint16_t> deep;
    std::string icc_profile;
    int orientation = 1;  ///< As in EXIF.
};

StoredPicture decode_jpeg(std::string_view bytes);
StoredPicture decode_webp(std::string_view bytes);
StoredPicture decode_netpbm(std::string_view bytes);
/// PNG, GIF, BMP, TGA and HDR.
StoredPicture decode_with_stb(std::string_view format, std::string_view bytes);

/// Call it before allocating.
void check_pixel_limit(long long width, long long height);
Error truncated_picture(std::string_view format);
Error damaged_picture(std::string_view format, std::string_view detail);

inline const unsigned char* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

}  // namespace clgl
