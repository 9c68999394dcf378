#include "orientation.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <string>

#include "decoders.hpp"

namespace clgl {

int exif_orientation(std::string_view block) {
    // JPEG has this signature, PNG has not, and WebP is written both ways.
    const std::string signature("Exif\0\0", 6);
    const std::string bytes = (block.starts_with(signature) ? "" : signature) + std::string(block);
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
        exif_data_new_from_data(unsigned_bytes(bytes), static_cast<unsigned>(bytes.size())), exif_data_unref);
    // The first directory describes the picture; the second, its thumbnail.
    const ExifEntry* entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

Pixels upright(Pixels pixels, int orientation) {
    if (orientation == 1) return pixels;
    const std::uint8_t* stored = pixels.rgba.data();
    const Size stored_size = pixels.size;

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
    std::vector<std::uint8_t> rgba(pixels.rgba.size());
    for (int top = 0; top < size.height; top += tile) {
        for (int left = 0; left < size.width; left += tile) {
            for (std::ptrdiff_t y = top; y < std::min(top + tile, size.height); ++y) {
                std::uint8_t* const line = rgba.data() + 4 * y * size.width;
                for (std::ptrdiff_t x = left; x < std::min(left + tile, size.width); ++x) {
                    std::memcpy(line + 4 * x, stored + y * down + x * right, 4);
                }
            }
        }
    }
    return {size, std::move(rgba)};
}

}  // namespace clgl
