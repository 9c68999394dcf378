// stb_image_write's own compressor takes over a second for a 4K frame, so libdeflate does the work here.
#include <libdeflate.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <string>

#include "output_file.hpp"
#include "picture_file.hpp"

namespace clgl {
namespace {

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

void append_chunk(std::string& png, std::string_view type, std::string_view data) {
    png += big_endian(data.size());
    const std::size_t start = png.size();
    png.append(type).append(data);
    png += big_endian(libdeflate_crc32(0, &png[start], png.size() - start));
}

/// PNG's "up" filter: each row as its difference from the row above, which compresses far better.
std::vector<std::uint8_t> filtered_rows(const Pixels& pixels) {
    constexpr std::uint8_t up_filter = 2;
    const std::size_t row_bytes = static_cast<std::size_t>(pixels.size.width) * 4;
    std::vector<std::uint8_t> rows;
    rows.reserve(pixels.rgba.size() + pixels.size.height);
    for (std::size_t start = 0; start < pixels.rgba.size(); start += row_bytes) {
        const std::uint8_t* row = &pixels.rgba[start];
        rows.push_back(up_filter);
        const auto copy = rows.insert(rows.end(), row, row + row_bytes);
        if (start > 0) std::transform(copy, rows.end(), row - row_bytes, copy, std::minus<std::uint8_t>());
    }
    return rows;
}

}  // namespace

std::string encode_png(const Pixels& pixels) {
    const std::vector<std::uint8_t> rows = filtered_rows(pixels);
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), rows.size());
    const auto buffer = std::make_unique_for_overwrite<char[]>(room);
    const std::string_view packed(buffer.get(), libdeflate_zlib_compress(compressor.get(), rows.data(),
                                                                         rows.size(), buffer.get(), room));

    std::string png = "\x89PNG\r\n\x1A\n";
    png.reserve(packed.size() + packed.size() / 1024 + 128);
    const std::string eight_bit_rgba{8, 6, 0, 0, 0};
    append_chunk(png, "IHDR",
                 big_endian(pixels.size.width) + big_endian(pixels.size.height) + eight_bit_rgba);
    constexpr std::size_t chunk_bytes = 1 << 20;
    for (std::size_t at = 0; at < packed.size(); at += chunk_bytes)
        append_chunk(png, "IDAT", packed.substr(at, chunk_bytes));
    append_chunk(png, "IEND", "");
    return png;
}

void save_png(const std::filesystem::path& file, const Pixels& pixels) {
    write_file(file, encode_png(pixels));
}

}  // namespace clgl
