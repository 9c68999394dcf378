#include <libdeflate.h>
#include <libexif/exif-utils.h>
#include <stb_image.h>

#include <algorithm>
#include <cstdlib>
#include <future>
#include <memory>

#include "decoders.hpp"
#include "orientation.hpp"

namespace clgl {
namespace {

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

std::string_view png_chunk(std::string_view png, std::string_view type) {
    constexpr std::size_t framing = 12;  // A chunk is its length, its type, its data and a checksum.
    for (std::size_t at = 8; at + framing <= png.size();) {
        const std::size_t length = exif_get_long(unsigned_bytes(png) + at, EXIF_BYTE_ORDER_MOTOROLA);
        if (png.substr(at + 4, 4) == type) return png.substr(at + 8, length);
        at += framing + length;
    }
    return {};
}

std::string png_profile(std::string_view png) {
    // Its name, a zero, the compression method, and a zlib stream.
    std::string_view packed = png_chunk(png, "iCCP");
    const std::size_t name_length = packed.find('\0');
    if (name_length == packed.npos || name_length + 2 > packed.size()) return {};
    packed.remove_prefix(name_length + 2);

    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    constexpr std::size_t room = 32 << 20;
    const auto profile = std::make_unique_for_overwrite<char[]>(room);
    std::size_t length = 0;
    const auto result = libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(),
                                                   profile.get(), room, &length);
    return result == LIBDEFLATE_SUCCESS ? std::string(profile.get(), length) : "damaged";
}

/// Only version 5 of the header can have one. Offsets count from the header, which starts at 14.
std::string bmp_profile(std::string_view bmp) {
    const auto field = [&](int offset) -> std::size_t {
        return exif_get_long(unsigned_bytes(bmp) + 14 + offset, EXIF_BYTE_ORDER_INTEL);
    };
    if (bmp.size() < 14 + 124 || field(0) != 124 || bmp.substr(14 + 56, 4) != "DEBM") return {};
    return std::string(bmp.substr(std::min(14 + field(112), bmp.size()), field(116)));
}

/// `load` is one of stb's. Returns RGBA.
auto load_with_stb(std::string_view format, std::string_view bytes, Size& size, auto load) {
    Feed feed{bytes};
    const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::at_end};
    auto* samples = load(&callbacks, &feed, &size.width, &size.height, nullptr, 4);
    std::unique_ptr<std::remove_pointer_t<decltype(samples)>, void (*)(void*)> owner(samples,
                                                                                     stbi_image_free);
    if (feed.ran_out) throw truncated_picture(format);
    if (!owner) throw damaged_picture(format, stbi_failure_reason() != nullptr ? stbi_failure_reason() : "");
    return owner;
}

}  // namespace

StoredPicture decode_with_stb(std::string_view format, std::string_view bytes) {
    StoredPicture picture;
    auto& [size, rgba] = picture.pixels;
    const auto length = static_cast<int>(bytes.size());
    if (format == "PNG" && bytes.size() >= 24) {
        // stb would refuse the largest without telling their size.
        check_pixel_limit(exif_get_long(unsigned_bytes(bytes) + 16, EXIF_BYTE_ORDER_MOTOROLA),
                          exif_get_long(unsigned_bytes(bytes) + 20, EXIF_BYTE_ORDER_MOTOROLA));
        picture.icc_profile = png_profile(bytes);
        picture.orientation = exif_orientation(png_chunk(bytes, "eXIf"));
    }
    if (format == "BMP") picture.icc_profile = bmp_profile(bytes);
    // stb follows a TGA's flag for the order of its rows, but not the one for its columns.
    if (format == "TGA" && (bytes[17] & 0x10) != 0) picture.orientation = 2;

    stbi_info_from_memory(unsigned_bytes(bytes), length, &size.width, &size.height, nullptr);
    // A BMP with its top row first has a negative height.
    const long long width = std::llabs(size.width);
    const long long height = std::llabs(size.height);
    check_pixel_limit(width, height);
    // Touching the memory for a large picture takes a sixth as long as decoding it, so both happen at once.
    auto room = std::async(std::launch::async, [=] { return std::vector<std::uint8_t>(width * height * 4); });

    if (!picture.icc_profile.empty() && stbi_is_16_bit_from_memory(unsigned_bytes(bytes), length) != 0) {
        const auto samples = load_with_stb(format, bytes, size, stbi_load_16_from_callbacks);
        picture.deep.assign(samples.get(), samples.get() + size.pixels() * 4);
        rgba = room.get();
        rgba.resize(picture.deep.size());
        std::ranges::transform(picture.deep, rgba.begin(),
                               [](std::uint16_t sample) { return static_cast<std::uint8_t>(sample >> 8); });
    } else {
        const auto samples = load_with_stb(format, bytes, size, stbi_load_from_callbacks);
        rgba = room.get();
        rgba.assign(samples.get(), samples.get() + size.pixels() * 4);
    }
    return picture;
}

}  // namespace clgl
