#include "picture_file.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <future>
#include <memory>

#include "input_file.hpp"
#include "orientation.hpp"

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
    Format{"PNG", "\x89PNG", 0, true},
    Format{"JPEG", "\xFF\xD8", 0, true},
    Format{"BMP", "BM", 0, true},
    Format{"HDR", "#?R", 0, true},
    Format{"WebP", "WEBP", 8},
    Format{"AVIF", "ftypavi", 4},
    Format{"HEIC", "ftyphe", 4},
    Format{"HEIC", "ftypmif1", 4},
    Format{"GIF", "GIF8"},
    Format{"TIFF", "II*\0"sv},
    Format{"TIFF", "MM\0*"sv},
    Format{"JPEG XL", "\xFF\x0A"},
    Format{"JPEG XL", "JXL ", 4},
    Format{"OpenEXR", "v/1\x01"},
    Format{"Photoshop", "8BPS"},
    Format{"PGM", "P5\n"},
    Format{"PPM", "P6\n"},
};

/// Throws for anything that we do not decode.
std::string_view format_name(const std::filesystem::path& file, std::string_view bytes) {
    if (bytes.empty()) throw unreadable(file, "the file is empty");
    for (const Format& format : formats) {
        if (!bytes.substr(std::min(format.offset, bytes.size())).starts_with(format.signature)) continue;
        if (format.supported) return format.name;
        throw unreadable(
            file, fmt::format("{} pictures are not supported; convert it to PNG or JPEG", format.name));
    }
    // TGA has no signature, only a header of 18 bytes with a palette flag and an image type.
    if (bytes.size() >= 18 && (bytes[1] & ~1) == 0 && (bytes[2] & ~11) == 0 && (bytes[2] & 3) != 0)
        return "TGA";
    throw unreadable(file, "it is not a PNG, JPEG, BMP, TGA or HDR picture");
}

/// Feeds stb, and notices when it wants more than the file has: stb would make up the missing pixels.
struct Feed {
    std::string_view rest;
    const char* look_ahead =
        nullptr;  ///< stb's own buffer, the first it fills. It asks for spare bytes there.
    bool ran_out = false;

    static int read(void* self, char* into, int wanted) {
        Feed& feed = *static_cast<Feed*>(self);
        if (feed.look_ahead == nullptr) feed.look_ahead = into;
        const auto given = static_cast<int>(feed.rest.copy(into, wanted));
        feed.rest.remove_prefix(given);
        if (given >= (into == feed.look_ahead ? 1 : wanted)) return given;
        feed.ran_out = true;
        into[given] = 1;  // Left to itself stb reads zeros, on which its HDR decoder loops for ever.
        return given + 1;
    }
    static void skip(void* self, int count) {
        std::string_view& rest = static_cast<Feed*>(self)->rest;
        rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
    }
    static int at_end(void* self) { return static_cast<Feed*>(self)->rest.empty() ? 1 : 0; }
};

std::string pixel_limit() {
    return fmt::format("the limit of {} megapixels", max_picture_pixels / 1'000'000);
}

/// How many pixels the header announces, or 0 where it is unreadable. Throws beyond the limit.
std::size_t announced_pixels(const std::filesystem::path& file, std::string_view bytes) {
    Size size;
    stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                          &size.width, &size.height, nullptr);
    // A BMP with its top row first has a negative height.
    const long long height = std::llabs(size.height);
    const auto pixels = static_cast<std::size_t>(std::llabs(size.width * height));
    if (pixels <= max_picture_pixels) return pixels;
    throw unreadable(file, fmt::format("{}x{} is beyond {}", size.width, height, pixel_limit()));
}

}  // namespace

Pixels load_picture(const std::filesystem::path& file) {
    return decode_picture(file, read_file(file, max_picture_mib));
}

Pixels decode_picture(const std::filesystem::path& file, std::string_view bytes) {
    const std::string_view format = format_name(file, bytes);
    // Touching the memory for a large photo takes a sixth as long as decoding it, so both happen at once.
    auto room = std::async(std::launch::async, [pixels = announced_pixels(file, bytes)] {
        return std::vector<std::uint8_t>(pixels * 4);
    });

    Feed feed{bytes};
    const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::at_end};
    Size size;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_callbacks(&callbacks, &feed, &size.width, &size.height, nullptr, 4), stbi_image_free);
    if (feed.ran_out)
        throw unreadable(file, fmt::format("the {} data ends early: the file is truncated", format));
    if (!decoded) {
        const std::string_view reason = stbi_failure_reason() != nullptr ? stbi_failure_reason() : "";
        if (reason == "too large") throw unreadable(file, "its size is beyond " + pixel_limit());
        throw unreadable(
            file, fmt::format("it is damaged, or a kind of {} that is not supported ({})", format, reason));
    }
    if (size.empty()) throw unreadable(file, "the picture has no pixels");
    // stb follows a TGA's flag for the order of its rows, but not the one for its columns.
    const bool right_to_left = format == "TGA" && (bytes[17] & 0x10) != 0;
    return upright(decoded.get(), size, right_to_left ? 2 : exif_orientation(bytes), room.get());
}

}  // namespace clgl
