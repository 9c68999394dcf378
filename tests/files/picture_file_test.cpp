#include "picture_samples.hpp"

namespace clgl::test {
namespace {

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
        for (const std::string& prefix : {""s, "Exif\0\0"s}) {
            const std::string webp = webp_with("EXIF", prefix + exif(orientation), sensor);
            EXPECT_EQ(compare_pixels(load(webp), blocks("abc/def")).max_error, 0) << orientation;
        }
    }
}

TEST_F(PictureFiles, PaddingBetweenJpegSegmentsIsSkipped) {
    std::string jpeg = encoded("JPEG", blocks("fed/cba"));
    jpeg.insert(jpeg.find("\xFF\xDA"), "\0\0\0"s);
    jpeg.insert(jpeg.find("\xFF\xDB"), "\0\0"s + jpeg_segment('\xE1', "Exif\0\0"s + exif(3)) + "\0"s);
    EXPECT_LE(compare_pixels(load(jpeg), blocks("abc/def")).max_error, 1);
}

TEST_F(PictureFiles, NetpbmIsScaledByItsMaximum) {
    EXPECT_EQ(load("P3\r\n# made by a ray tracer\r\n1 1\r\n255\r\n1 2 3\r\n").rgba, (Bytes{1, 2, 3, 255}));
    EXPECT_EQ(load("P2 2 1 15 15 5").rgba, (Bytes{255, 255, 255, 255, 85, 85, 85, 255}));
    EXPECT_EQ(load("P5 1 1 3\n\1").rgba, (Bytes{85, 85, 85, 255}));
    EXPECT_EQ(load("P6 1 1 1023\n\x03\xFF\x01\x55\0\0"s).rgba, (Bytes{255, 85, 0, 255}));
    EXPECT_EQ(load("P6\r\n1 1\r\n255\r\n\n\2\3").rgba, (Bytes{10, 2, 3, 255}));
    EXPECT_THAT(refused("P3 1 1 255 1 nan 3"), HasSubstr("damaged"));
    EXPECT_THAT(refused("P5 1 1 0\nx"), HasSubstr("damaged"));
    EXPECT_THAT(refused("P6 99999 99999 255\n"), HasSubstr("beyond the limit"));
}

TEST_F(PictureFiles, GifKeepsItsTransparency) {
    // Two colours, of which the second is transparent, and one pixel of each.
    const Pixels gif =
        load("GIF89a\2\0\1\0\x80\0\0\1\2\3\4\5\6!\xF9\4\1\0\0\1\0,\0\0\0\0\2\0\1\0\0\2\2\x44\x0A\0;"s);
    EXPECT_THAT(gif.rgba, testing::ElementsAre(1, 2, 3, 255, testing::_, testing::_, testing::_, 0));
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
