#include "colour_profile.hpp"

#include <lcms2.h>

#include <algorithm>
#include <future>
#include <memory>
#include <thread>

namespace clgl {
namespace {

using IccProfile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using IccTransform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

bool is_grey(const Pixels& pixels) {
    for (auto pixel = pixels.rgba.begin(); pixel != pixels.rgba.end(); pixel += 4) {
        if (pixel[0] != pixel[1] || pixel[0] != pixel[2]) return false;
    }
    return true;
}

/// The many profiles that call themselves sRGB differ by rounding. Converting would only add noise.
bool changes_nothing(cmsHTRANSFORM transform) {
    constexpr int levels = 16;
    std::vector<std::uint8_t> before;
    for (int colour = 0; colour < levels * levels * levels; ++colour) {
        for (const int level : {colour % levels, colour / levels % levels, colour / levels / levels, 0})
            before.push_back(static_cast<std::uint8_t>(level * 17));
    }
    std::vector<std::uint8_t> after = before;
    cmsDoTransform(transform, before.data(), after.data(), levels * levels * levels);
    return std::ranges::equal(before, after, [](int a, int b) { return std::abs(a - b) <= 1; });
}

}  // namespace

bool convert_to_srgb(StoredPicture& picture) {
    const IccProfile stored(cmsOpenProfileFromMem(picture.icc_profile.data(),
                                                  static_cast<cmsUInt32Number>(picture.icc_profile.size())),
                            cmsCloseProfile);
    if (!stored) return false;
    const bool is_deep = !picture.deep.empty();
    // Grey is the red of RGBA, with three channels to step over. lcms refuses a layout that the profile
    // does not suit.
    cmsUInt32Number layout = picture.is_cmyk ? TYPE_CMYK_8_REV : is_deep ? TYPE_RGBA_16 : TYPE_RGBA_8;
    const bool grey = cmsGetColorSpace(stored.get()) == cmsSigGrayData && is_grey(picture.pixels);
    if (grey) layout = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(is_deep ? 2 : 1);

    // For those two, lcms's short cut is a coarse table, which is far off in the shadows.
    const IccProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    const IccTransform transform(
        cmsCreateTransform(stored.get(), layout, srgb.get(), TYPE_RGBA_8, INTENT_PERCEPTUAL,
                           grey || is_deep ? cmsFLAGS_NOOPTIMIZE : 0),
        cmsDeleteTransform);
    if (!transform) return false;
    if (layout == TYPE_RGBA_8 && changes_nothing(transform.get())) return true;

    // In place, which leaves alpha as it is.
    const auto convert = [&](std::size_t first, std::size_t count) {
        std::uint8_t* rgba = &picture.pixels.rgba[first * 4];
        const void* source = is_deep ? static_cast<void*>(&picture.deep[first * 4]) : rgba;
        cmsDoTransform(transform.get(), source, rgba, static_cast<cmsUInt32Number>(count));
        for (std::size_t pixel = 0; picture.is_cmyk && pixel < count; ++pixel) rgba[pixel * 4 + 3] = 255;
    };
    const std::size_t pixels = picture.pixels.size.pixels();
    const std::size_t share = pixels / std::max(std::thread::hardware_concurrency(), 1U) + 65536;
    std::vector<std::future<void>> parts;
    for (std::size_t first = 0; first < pixels; first += share)
        parts.push_back(std::async(std::launch::async, convert, first, std::min(share, pixels - first)));
    for (auto& part : parts) part.get();
    picture.is_cmyk = false;
    return true;
}

}  // namespace clgl
