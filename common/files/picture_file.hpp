// Pictures on disk.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "pixels.hpp"

namespace clgl {

inline constexpr std::size_t max_picture_pixels = std::size_t{16384} * 16384;
inline constexpr std::size_t max_picture_mib = 2047;
inline constexpr const char* picture_formats = "PNG, JPEG, WebP, GIF, BMP, TGA, PPM, PGM or HDR";

enum class Colours {
    srgb,    ///< Converted by the picture's ICC profile, if it has one.
    stored,  ///< The values in the file.
};

/// One of `picture_formats`, known by its content and turned upright by its EXIF orientation. Anything else,
/// or a truncated or oversized file, throws Fault::bad_input naming the file and the cause. Any thread may
/// call it.
Pixels load_picture(const std::filesystem::path& file, Colours colours = Colours::srgb);
/// The same, for bytes that were already read from `file`.
Pixels decode_picture(const std::filesystem::path& file, std::string_view bytes,
                      Colours colours = Colours::srgb);

/// The bytes of a PNG file. Any thread may call it.
std::string encode_png(const Pixels& pixels);
/// Lossless, and through `write_file`, so never half-written. Any thread may call it.
void save_png(const std::filesystem::path& file, const Pixels& pixels);

}  // namespace clgl
