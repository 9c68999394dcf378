// Small picture files, made byte by byte or by other encoders than ours.
#pragma once

#include <libdeflate.h>
#include <stb_image_write.h>
#include <webp/encode.h>

#include <cmath>

#include "difference.hpp"
#include "picture_file.hpp"
#include "samples.hpp"

namespace clgl::test {
using namespace std::string_literals;
using Bytes = std::vector<std::uint8_t>;

/// Grey blocks of 8x8 pixels, which JPEG keeps almost exactly. `rows` such as "ab/cd" gives their layout.
inline Pixels blocks(const std::string& rows) {
    const int columns = static_cast<int>(rows.find('/'));
    Pixels pixels{{columns * 8, static_cast<int>(rows.size() + 1) / (columns + 1) * 8}};
    for (int y = 0; y < pixels.size.height; ++y) {
        for (int x = 0; x < pixels.size.width; ++x) {
            const auto grey =
                static_cast<std::uint8_t>(20 + 40 * (rows[y / 8 * (columns + 1) + x / 8] - 'a'));
            pixels.rgba.insert(pixels.rgba.end(), {grey, grey, grey, 255});
        }
    }
    return pixels;
}

inline std::string encoded(const std::string& format, const Pixels& pixels) {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
    };
    const auto [width, height] = pixels.size;
    const std::uint8_t* rgba = pixels.rgba.data();
    std::vector<float> light;
    for (const std::uint8_t value : pixels.rgba) light.push_back(std::pow(value / 255.0F, 2.2F));
    stbi_write_tga_with_rle = format == "RLE TGA" ? 1 : 0;
    if (format == "PNG") stbi_write_png_to_func(append, &bytes, width, height, 4, rgba, 0);
    if (format == "JPEG") stbi_write_jpg_to_func(append, &bytes, width, height, 4, rgba, 100);
    if (format == "BMP") stbi_write_bmp_to_func(append, &bytes, width, height, 4, rgba);
    if (format.ends_with("TGA")) stbi_write_tga_to_func(append, &bytes, width, height, 4, rgba);
    if (format == "WebP") {
        std::uint8_t* file = nullptr;
        const std::size_t length = WebPEncodeLosslessRGBA(rgba, width, height, width * 4, &file);
        bytes.assign(reinterpret_cast<char*>(file), length);
        WebPFree(file);
    }
    if (format == "PPM") {
        bytes = "P6 " + std::to_string(width) + ' ' + std::to_string(height) + "\n255\n";
        for (std::size_t at = 0; at < pixels.rgba.size(); at += 4) bytes.append(rgba + at, rgba + at + 3);
    }
    if (format == "HDR") stbi_write_hdr_to_func(append, &bytes, width, height, 4, light.data());
    return bytes;
}

inline std::string number(std::size_t value, int bytes = 4) {
    std::string big_endian;
    while (bytes-- > 0) big_endian += static_cast<char>(value >> (8 * bytes));
    return big_endian;
}

inline std::string chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return number(data.size()) + body + number(libdeflate_crc32(0, body.data(), body.size()));
}

/// A PNG of any colour type and depth, whose one row is stored without compression.
inline std::string png_of(Size size, char depth, char colour_type, std::string row,
                          const std::string& chunks = "") {
    row.insert(0, 1, '\0');
    const auto length = static_cast<char>(row.size());
    const std::string stored = "\x78\x01\x01"s + length + '\0' + static_cast<char>(~length) + '\xFF' + row +
                               number(libdeflate_adler32(1, row.data(), row.size()));
    return "\x89PNG\r\n\x1A\n" +
           chunk("IHDR", number(size.width) + number(size.height) + depth + colour_type + "\0\0\0"s) +
           chunks + chunk("IDAT", stored) + chunk("IEND", "");
}

/// An EXIF directory with the one entry.
inline std::string exif(int orientation) {
    return "MM\0*"s + number(8) + number(1, 2) + number(0x112, 2) + number(3, 2) + number(1) +
           number(orientation, 2) + number(0, 2) + number(0);
}

inline std::string jpeg_segment(char type, const std::string& data) {
    return "\xFF"s + type + number(data.size() + 2, 2) + data;
}

inline std::string little_endian(std::size_t value, int bytes = 4) {
    const std::string big_endian = number(value, bytes);
    return {big_endian.rbegin(), big_endian.rend()};
}

/// A WebP in the extended form, with an "ICCP" chunk before the picture or an "EXIF" chunk after it.
inline std::string webp_with(const std::string& type, const std::string& data, const Pixels& pixels) {
    const auto riff = [](const std::string& name, const std::string& content) {
        return name + little_endian(content.size()) + content + std::string(content.size() % 2, '\0');
    };
    const std::string picture = encoded("WebP", pixels).substr(12);
    const std::string header = little_endian(type == "ICCP" ? 0x20 : 0x08) +
                               little_endian(pixels.size.width - 1, 3) +
                               little_endian(pixels.size.height - 1, 3);
    return riff("RIFF", "WEBP" + riff("VP8X", header) +
                            (type == "ICCP" ? riff(type, data) + picture : picture + riff(type, data)));
}

inline const Words every_format{"PNG", "JPEG", "BMP", "TGA", "RLE TGA", "HDR", "WebP", "PPM"};

class PictureFiles : public InFolder {
protected:
    /// The name fits no format: only the content counts.
    [[nodiscard]] Pixels load(const std::string& bytes) const {
        return load_picture(file("été 1.IMG", bytes));
    }
    [[nodiscard]] std::string refused(const std::string& bytes) const {
        return refusal([&] { std::ignore = load(bytes); });
    }
};

}  // namespace clgl::test
