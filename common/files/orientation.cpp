#include "orientation.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <string>

namespace clgl {
namespace {

const unsigned char* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

constexpr std::string_view exif_signature{"Exif\0\0", 6};

std::string exif_block_of_png(std::string_view png) {
    constexpr std::size_t framing = 12;  // A chunk is its length, its type, its data and a checksum.
    for (std::size_t at = 8; at + framing <= png.size();) {
        const std::size_t length = exif_get_long(unsigned_bytes(png) + at, EXIF_BYTE_ORDER_MOTOROLA);
        if (png.substr(at + 4, 4) == "eXIf")
            return std::string(exif_signature).append(png.substr(at + 8, length));
        at += framing + length;
    }
    return {};
}

/// libexif's own search gives up where an editor has put a comment or a table first.
std::string_view exif_block_of_jpeg(std::string_view jpeg) {
    // A segment is 0xFF, its type, its length and its data.
    for (std::size_t at = 2; at + 4 <= jpeg.size() && jpeg[at] == '\xFF';) {
        const std::size_t length = exif_get_short(unsigned_bytes(jpeg) + at + 2, EXIF_BYTE_ORDER_MOTOROLA);
        const std::string_view data = jpeg.substr(at + 4, length);
        if (jpeg[at + 1] == '\xE1' && data.starts_with(exif_signature)) return data;
        at += 2 + length;
    }
    return {};
}

int orientation_tag(std::string_view bytes) {
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
        exif_data_new_from_data(unsigned_bytes(bytes), static_cast<unsigned>(bytes.size())), exif_data_unref);
    // The first directory describes the picture; the second, its thumbnail.
    const ExifEntry* entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

}  // namespace

int exif_orientation(std::string_view file_bytes) {
    if (file_bytes.starts_with("\x89PNG")) return orientation_tag(exif_block_of_png(file_bytes));
    return file_bytes.starts_with("\xFF\xD8") ? orientation_tag(exif_block_of_jpeg(file_bytes)) : 1;
}

Pixels upright(const std::uint8_t* stored, Size stored_size, int orientation,
               std::vector<std::uint8_t> room) {
    const std::size_t bytes = stored_size.pixels() * 4;
    if (orientation == 1) {
        room.assign(stored, stored + bytes);
        return {stored_size, std::move(room)};
    }

    // How far to move in the stored picture for one step right, and one step down, in the upright one.
    const bool sideways = orientation >= 5;
    const Size size = sideways ? Size{stored_size.height, stored_size.width} : stored_size;
    const std::ptrdiff_t row = std::ptrdiff_t{4} * stored_size.width;
    std::ptrdiff_t right = sideways ? row : 4;
    std::ptrdiff_t down = sideways ? 4 : row;
    if (orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7) {
        stored += right * (size.width - 1);
        right = -right;
    }
    if (orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8) {
        stored += down * (size.height - 1);
        down = -down;
    }

    // Tiles keep both pictures in the cache when rows become columns.
    constexpr int tile = 16;
    room.resize(bytes);
    for (int top = 0; top < size.height; top += tile) {
        for (int left = 0; left < size.width; left += tile) {
            for (std::ptrdiff_t y = top; y < std::min(top + tile, size.height); ++y) {
                std::uint8_t* const line = room.data() + 4 * y * size.width;
                for (std::ptrdiff_t x = left; x < std::min(left + tile, size.width); ++x) {
                    std::memcpy(line + 4 * x, stored + y * down + x * right, 4);
                }
            }
        }
    }
    return {size, std::move(room)};
}

}  // namespace clgl
