#include "picture_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "console.hpp"
#include "input_file.hpp"
#include "pictures/colour_profile.hpp"
#include "pictures/orientation.hpp"

namespace clgl {
namespace {
using namespace std::string_view_literals;

struct Format {
    std::string_view name;
    std::string_view signature;
    std::size_t offset = 0;
    bool supported = false;
};

// The unsupported ones are here so that the message can say what the file is, whatever its extension.
constexpr std::array formats{
    Format{"PNG", "\x89PNG", 0, true}, Format{"JPEG", "\xFF\xD8", 0, true}, Format{"BMP", "BM", 0, true},
    Format{"HDR", "#?R", 0, true},     Format{"WebP", "WEBP", 8, true},     Format{"AVIF", "ftypavi", 4},
    Format{"HEIC", "ftyphe", 4},       Format{"HEIC", "ftypmif1", 4},       Format{"GIF", "GIF8", 0, true},
    Format{"TIFF", "II*\0"sv},         Format{"TIFF", "MM\0*"sv},           Format{"JPEG XL", "\xFF\x0A"},
    Format{"JPEG XL", "JXL ", 4},      Format{"OpenEXR", "v/1\x01"},        Format{"Photoshop", "8BPS"},
    Format{"PGM", "P2", 0, true},      Format{"PGM", "P5", 0, true},        Format{"PPM", "P3", 0, true},
    Format{"PPM", "P6", 0, true},
};

/// Throws for anything that we do not decode.
std::string_view format_name(std::string_view bytes) {
    if (bytes.empty()) throw Error(Fault::bad_input, "the file is empty");
    for (const Format& format : formats) {
        if (!bytes.substr(std::min(format.offset, bytes.size())).starts_with(format.signature)) continue;
        if (format.supported) return format.name;
        throw Error(Fault::bad_input,
                    fmt::format("{} pictures are not supported; convert it to PNG or JPEG", format.name));
    }
    // TGA has no signature, only a header of 18 bytes with a palette flag and an image type.
    if (bytes.size() >= 18 && (bytes[1] & ~1) == 0 && (bytes[2] & ~11) == 0 && (bytes[2] & 3) != 0)
        return "TGA";
    throw Error(Fault::bad_input, fmt::format("it is not a {} picture", picture_formats));
}

StoredPicture decode_stored(std::string_view bytes) {
    const std::string_view format = format_name(bytes);
    if (format == "JPEG") return decode_jpeg(bytes);
    if (format == "WebP") return decode_webp(bytes);
    return format == "PGM" || format == "PPM" ? decode_netpbm(bytes) : decode_with_stb(format, bytes);
}

/// Without a profile, each ink simply takes away its share of the light.
void cmyk_to_rgba(Pixels& pixels) {
    for (auto pixel = pixels.rgba.begin(); pixel != pixels.rgba.end(); pixel += 4) {
        for (int ink = 0; ink < 3; ++ink)
            pixel[ink] = static_cast<std::uint8_t>((pixel[ink] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

}  // namespace

void check_pixel_limit(long long width, long long height) {
    if (static_cast<double>(width) * static_cast<double>(height) <= max_picture_pixels) return;
    throw Error(Fault::bad_input, fmt::format("{}x{} is beyond the limit of {} megapixels", width, height,
                                              max_picture_pixels / 1'000'000));
}

Error truncated_picture(std::string_view format) {
    return {Fault::bad_input, fmt::format("the {} data ends early: the file is truncated", format)};
}

Error damaged_picture(std::string_view format, std::string_view detail) {
    return {Fault::bad_input,
            fmt::format("it is damaged, or a kind of {} that is not supported ({})", format, detail)};
}

Pixels load_picture(const std::filesystem::path& file, Colours colours) {
    return decode_picture(file, read_file(file, max_picture_mib), colours);
}

Pixels decode_picture(const std::filesystem::path& file, std::string_view bytes, Colours colours) {
    StoredPicture picture;
    try {
        picture = decode_stored(bytes);
    } catch (const Error& error) {
        throw unreadable(file, error.what());
    }
    if (picture.pixels.size.empty()) throw unreadable(file, "the picture has no pixels");
    if (colours == Colours::srgb && !picture.icc_profile.empty() && !convert_to_srgb(picture))
        say("the colour profile of '{}' is damaged or does not suit it, and is ignored", file.string());
    if (picture.is_cmyk) cmyk_to_rgba(picture.pixels);
    return upright(std::move(picture.pixels), picture.orientation);
}

}  // namespace clgl
