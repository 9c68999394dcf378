// The expected colours come from the formulas of sRGB and Display P3, not from lcms.
#include <cstdio>
// clang-format off: it needs <cstdio> first.
#include <jpeglib.h>
// clang-format on
#include <lcms2.h>

#include "picture_samples.hpp"

namespace clgl::test {
namespace {

std::string profile_bytes(cmsHPROFILE profile) {
    cmsUInt32Number length = 0;
    cmsSaveProfileToMem(profile, nullptr, &length);
    std::string bytes(length, '\0');
    cmsSaveProfileToMem(profile, bytes.data(), &length);
    cmsCloseProfile(profile);
    return bytes;
}

/// Grey, or with the primaries of Display P3. Its values are proportional to light.
std::string linear_profile(bool grey = false) {
    const cmsCIExyY d65{0.3127, 0.3290, 1};
    const cmsCIExyYTRIPLE p3{{0.680, 0.320, 1}, {0.265, 0.690, 1}, {0.150, 0.060, 1}};
    cmsToneCurve* line = cmsBuildGamma(nullptr, 1);
    const std::array curves{line, line, line};
    cmsHPROFILE profile =
        grey ? cmsCreateGrayProfile(cmsD50_xyY(), line) : cmsCreateRGBProfile(&d65, &p3, curves.data());
    cmsFreeToneCurve(line);
    return profile_bytes(profile);
}

/// A press on which only the black ink shows.
std::string press_profile() {
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
    cmsSetProfileVersion(profile, 2.1);
    cmsSetDeviceClass(profile, cmsSigOutputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    std::vector<cmsUInt16Number> lab;
    for (int corner = 0; corner < 16; ++corner)
        lab.insert(lab.end(), {static_cast<cmsUInt16Number>(corner % 2 == 0 ? 0xFF00 : 0), 0x8000, 0x8000});
    cmsPipeline* table = cmsPipelineAlloc(nullptr, 4, 3);
    cmsPipelineInsertStage(table, cmsAT_END, cmsStageAllocToneCurves(nullptr, 4, nullptr));
    cmsPipelineInsertStage(table, cmsAT_END, cmsStageAllocCLut16bit(nullptr, 2, 4, 3, lab.data()));
    cmsPipelineInsertStage(table, cmsAT_END, cmsStageAllocToneCurves(nullptr, 3, nullptr));
    cmsWriteTag(profile, cmsSigAToB0Tag, table);
    cmsPipelineFree(table);
    return profile_bytes(profile);
}

std::uint8_t srgb_level(double light) {
    light = std::clamp(light, 0.0, 1.0);
    return static_cast<std::uint8_t>(
        std::lround(255 * (light < 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055)));
}

Pixels from_linear_p3(double r, double g, double b, std::uint8_t alpha = 255) {
    return {{1, 1},
            {srgb_level(1.2249 * r - 0.2249 * g), srgb_level(-0.0421 * r + 1.0421 * g),
             srgb_level(-0.0196 * r - 0.0786 * g + 1.0983 * b), alpha}};
}

std::string png_profile_chunk(const std::string& profile) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
    std::string packed(profile.size() + 100, '\0');
    packed.resize(
        libdeflate_zlib_compress(compressor, profile.data(), profile.size(), packed.data(), packed.size()));
    libdeflate_free_compressor(compressor);
    return chunk("iCCP", "name\0\0"s + packed);
}

/// In two segments, as for any large profile.
std::string with_profile(std::string jpeg, const std::string& profile) {
    return jpeg.insert(2, jpeg_segment('\xE2', "ICC_PROFILE\0\1\2"s + profile.substr(0, 100)) +
                              jpeg_segment('\xE2', "ICC_PROFILE\0\2\2"s + profile.substr(100)));
}

/// One pixel, with 255 for no ink, as Photoshop stores it.
std::string cmyk_jpeg(Bytes inks) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    Bytes file(4096);
    unsigned char* start = file.data();
    unsigned long length = file.size();
    jpeg_mem_dest(&jpeg, &start, &length);
    jpeg.image_width = jpeg.image_height = 1;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_CMYK;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    JSAMPROW row = inks.data();
    jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return {start, start + length};
}

class ColourProfiles : public PictureFiles {
protected:
    [[nodiscard]] int error(const std::string& bytes, const Pixels& expected) const {
        return compare_pixels(load(bytes), expected).max_error;
    }
};

TEST_F(ColourProfiles, AreAppliedInEveryFormat) {
    const Pixels stored{{1, 1}, {153, 102, 51, 255}};
    const Pixels expected = from_linear_p3(0.6, 0.4, 0.2);
    const std::string profile = linear_profile();
    EXPECT_LE(error(encoded("PNG", stored).insert(33, png_profile_chunk(profile)), expected), 1);
    EXPECT_LE(error(with_profile(encoded("JPEG", stored), profile), expected), 2);
    EXPECT_LE(error(webp_with("ICCP", profile, stored), expected), 1);

    std::string header = little_endian(124) + little_endian(1) + little_endian(1) + "\1\0\x18\0"s;
    header.resize(124);
    header.replace(56, 4, "DEBM").replace(112, 8, little_endian(128) + little_endian(profile.size()));
    EXPECT_LE(error("BM" + std::string(8, '\0') + little_endian(138) + header + "\x33\x66\x99\0"s + profile,
                    expected),
              1);
}

TEST_F(ColourProfiles, KeepAlphaAndTheShadowsOfSixteenBits) {
    const std::string colour = png_profile_chunk(linear_profile());
    EXPECT_LE(error(png_of({1, 1}, 8, 6, "\x99\x66\x33\x07", colour), from_linear_p3(0.6, 0.4, 0.2, 7)), 1);
    // Cut to 8 bits first, this would be black.
    EXPECT_LE(error(png_of({1, 1}, 16, 6, number(250, 2) + number(200, 2) + number(100, 2) + "\7\7", colour),
                    from_linear_p3(250 / 65535.0, 200 / 65535.0, 100 / 65535.0, 7)),
              1);
}

TEST_F(ColourProfiles, MayBeGrey) {
    const std::string grey = png_profile_chunk(linear_profile(true));
    const auto shade = [](double light, std::uint8_t alpha) {
        return from_linear_p3(light, light, light, alpha);
    };
    EXPECT_LE(error(png_of({1, 1}, 8, 4, "\2\7", grey), shade(2 / 255.0, 7)), 1);
    EXPECT_LE(error(png_of({1, 1}, 16, 0, number(200, 2), grey), shade(200 / 65535.0, 255)), 1);
}

TEST_F(ColourProfiles, MayBeCmyk) {
    const std::string cyan = cmyk_jpeg({0, 255, 255, 255});
    EXPECT_LE(error(cyan, {{1, 1}, {0, 255, 255, 255}}), 1);
    EXPECT_LE(error(with_profile(cyan, press_profile()), {{1, 1}, {255, 255, 255, 255}}), 1);
    // L* = 50 is 18.4% of the light.
    EXPECT_LE(error(with_profile(cmyk_jpeg({255, 255, 255, 128}), press_profile()),
                    from_linear_p3(0.184, 0.184, 0.184)),
              2);
}

TEST_F(ColourProfiles, SrgbAndUnusableOnesChangeNothing) {
    const Pixels pixels = noise({40, 40}, 1);
    for (const std::string& profile :
         {profile_bytes(cmsCreate_sRGBProfile()), linear_profile(true), press_profile(), "no profile"s})
        EXPECT_EQ(error(encoded("PNG", pixels).insert(33, png_profile_chunk(profile)), pixels), 0);
}

TEST_F(ColourProfiles, AreLeftAloneByCompare) {
    const std::string plain = file("plain.png", png_of({1, 1}, 8, 2, "abc"));
    const std::string tagged =
        file("tagged.png", png_of({1, 1}, 8, 2, "abc", png_profile_chunk(linear_profile())));
    EXPECT_EQ(run_clgl({"compare", plain, tagged}).status, 0);
    EXPECT_EQ(run_clgl({"compare", tagged, plain}).status, 0);
}

}  // namespace
}  // namespace clgl::test
