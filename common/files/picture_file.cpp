#include "picture_file.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <memory>

#include "input_file.hpp"
#include "orientation.hpp"

namespace clgl {

Pixels load_picture(const std::filesystem::path& file) {
    const std::string bytes = read_file(file, max_picture_mib);
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int length = static_cast<int>(bytes.size());
    Size size;
    if (stbi_info_from_memory(data, length, &size.width, &size.height, nullptr) != 0 &&
        size.pixels() > max_picture_pixels) {
        throw unreadable(file, fmt::format("{}x{} is beyond the limit of {} megapixels", size.width,
                                           size.height, max_picture_pixels / 1'000'000));
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_memory(data, length, &size.width, &size.height, nullptr, 4), stbi_image_free);
    if (!decoded) throw unreadable(file, stbi_failure_reason());
    return upright(decoded.get(), size, exif_orientation(bytes));
}

}  // namespace clgl
