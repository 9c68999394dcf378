#include "picture_file.hpp"

#include <libdeflate.h>
#include <stb_image_write.h>

#include <cmath>

#include "difference.hpp"
#include "samples.hpp"

namespace clgl::test {
namespace {
using namespace std::string_literals;
using Bytes = std::vector<std::uint8_t>;

/// Grey blocks of 8x8 pixels, which JPEG keeps almost exactly. `rows` such as "ab/cd" gives their layout.
Pixels blocks(const std::string& rows) {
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

std::string encoded(const std::string& format, const Pixels& pixels) {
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
    if (format == "HDR") stbi_write_hdr_to_func(append, &bytes, width, height, 4, light.data());
    return bytes;
}

std::string number(std::size_t value, int bytes = 4) {
    std::string big_endian;
    while (bytes-- > 0) big_endian += static_cast<char>(value >> (8 * bytes));
    return big_endian;
}

std::string chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return number(data.size()) + body + number(libdeflate_crc32(0, body.data(), body.size()));
}

/// A PNG of any colour type and depth, whose one row is stored without compression.
std::string png_of(Size size, char depth, char colour_type, std::string row, const std::string& chunks = "") {
    row.insert(0, 1, '\0');
    const auto length = static_cast<char>(row.size());
    const std::string stored = "\x78\x01\x01"s + length + '\0' + static_cast<char>(~length) + '\xFF' + row +
                               number(libdeflate_adler32(1, row.data(), row.size()));
    return "\x89PNG\r\n\x1A\n" +
           chunk("IHDR", number(size.width) + number(size.height) + depth + colour_type + "\0\0\0"s) +
           chunks + chunk("IDAT", stored) + chunk("IEND", "");
}

/// An EXIF directory with the one entry.
std::string exif(int orientation) {
    return "MM\0*"s + number(8) + number(1, 2) + number(0x112, 2) + number(3, 2) + number(1) +
           number(orientation, 2) + number(0, 2) + number(0);
}

std::string jpeg_segment(char type, const std::string& data) {
    return "\xFF"s + type + number(data.size() + 2, 2) + data;
}

const Words every_format{"PNG", "JPEG", "BMP", "TGA", "RLE TGA", "HDR"};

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

TEST_F(PictureFiles, SavingLosesNothing) {
    for (const Size size : {Size{1, 1}, Size{1, 9}, Size{333, 77}, Size{701, 500}}) {
        const Pixels pixels = noise(size, 2);
        save_png(folder / "a.png", pixels);
        EXPECT_EQ(compare_pixels(load_picture(folder / "a.png"), pixels).max_error, 0);
    }
    // stb does not read checksums, but other programs do. This one is fixed by the standard.
    EXPECT_THAT(read_text(folder / "a.png"), testing::EndsWith("IEND\xAE\x42\x60\x82"));
}

TEST_F(PictureFiles, EveryFormatLoads) {
    for (const Pixels& pixels : {blocks("abc/def"), Pixels{{1, 1}, {200, 150, 100, 255}}}) {
        for (const std::string& format : every_format) {
            const int loss = format == "JPEG" || format == "HDR" ? 2 : 0;
            EXPECT_LE(compare_pixels(load(encoded(format, pixels)), pixels).max_error, loss) << format;
        }
    }
}

TEST_F(PictureFiles, EveryPngColourTypeBecomesRgba) {
    EXPECT_EQ(load(png_of({2, 1}, 1, 0, "\x80")).rgba, (Bytes{255, 255, 255, 255, 0, 0, 0, 255}));
    EXPECT_EQ(load(png_of({1, 1}, 4, 0, "\x30")).rgba, (Bytes{51, 51, 51, 255}));
    EXPECT_EQ(load(png_of({1, 1}, 8, 2, "\1\2\3")).rgba, (Bytes{1, 2, 3, 255}));
    EXPECT_EQ(load(png_of({1, 1}, 2, 3, "\x40", chunk("PLTE", "\1\2\3\4\5\6") + chunk("tRNS", "\1\7"))).rgba,
              (Bytes{4, 5, 6, 7}));
    EXPECT_EQ(load(png_of({1, 1}, 8, 4, "\5\6")).rgba, (Bytes{5, 5, 5, 6}));
    EXPECT_EQ(load(png_of({1, 1}, 16, 6, "\1\1\2\2\3\3\4\4")).rgba, (Bytes{1, 2, 3, 4}));
}

TEST_F(PictureFiles, PhotosComeOutUpright) {
    // How a camera stores "abc/def" under orientations 1 to 8.
    const Words stored{"abc/def",  "cba/fed",  "fed/cba",  "def/abc",
                       "ad/be/cf", "cf/be/ad", "fc/eb/da", "da/eb/fc"};
    for (int orientation = 1; orientation <= 8; ++orientation) {
        const Pixels sensor = blocks(stored[orientation - 1]);
        const std::string others = jpeg_segment('\xFE', "a comment") + jpeg_segment('\xE1', "XMP");
        const std::string jpeg =
            encoded("JPEG", sensor).insert(2, others + jpeg_segment('\xE1', "Exif\0\0"s + exif(orientation)));
        const std::string png = encoded("PNG", sensor).insert(33, chunk("eXIf", exif(orientation)));
        EXPECT_LE(compare_pixels(load(jpeg), blocks("abc/def")).max_error, 1) << orientation;
        EXPECT_EQ(compare_pixels(load(png), blocks("abc/def")).max_error, 0) << orientation;
    }
}

TEST_F(PictureFiles, TgaColumnsMayRunRightToLeft) {
    std::string tga = encoded("TGA", blocks("cba/fed"));
    tga[17] |= 0x10;
    EXPECT_EQ(compare_pixels(load(tga), blocks("abc/def")).max_error, 0);
}

TEST_F(PictureFiles, TruncationIsNoticedAnywhere) {
    std::mt19937 random(3);
    for (const std::string& format : every_format) {
        const std::string whole = encoded(format, noise({32, 20}, 4));
        for (int trial = 0; trial < 30; ++trial) {
            const std::size_t kept = trial == 0 ? whole.size() - 1 : 18 + random() % (whole.size() - 18);
            EXPECT_THAT(refused(whole.substr(0, kept)), AllOf(HasSubstr("été 1.IMG"), HasSubstr("truncated")))
                << format << " cut at " << kept;
        }
    }
}

TEST_F(PictureFiles, OtherFilesAreNamedForWhatTheyAre) {
    EXPECT_THAT(refused("RIFF\0\0\0\0WEBPVP8 "s), HasSubstr("WebP pictures are not supported"));
    EXPECT_THAT(refused("\0\0\0\030ftypheic\0\0\0\0"s), HasSubstr("HEIC pictures are not supported"));
    EXPECT_THAT(refused("<html>404 Not Found</html>"), HasSubstr("not a PNG, JPEG"));
    EXPECT_THAT(refused(""), HasSubstr("empty"));
    EXPECT_THAT(refused(png_of({1, 1}, 7, 0, "x")), HasSubstr("damaged"));
}

TEST_F(PictureFiles, TheLimitIsCheckedBeforeDecoding) {
    EXPECT_THAT(refused(png_of({20000, 15000}, 8, 0, "")),
                HasSubstr("20000x15000 is beyond the limit of 268"));
    EXPECT_THAT(refused(png_of({100000, 100000}, 8, 6, "")), HasSubstr("beyond the limit"));
    // 32768 wide and -32768 high, which means top row first.
    EXPECT_THAT(refused(encoded("BMP", noise({1, 1}, 0)).replace(18, 8, "\0\x80\0\0\0\x80\xFF\xFF"s)),
                HasSubstr("32768x32768 is beyond"));
}

}  // namespace
}  // namespace clgl::test
