#include "gl_store.hpp"

#include <fmt/core.h>

#include "icd.hpp"

namespace clgl {
namespace {

std::vector<cl_image_format> image_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type) {
    cl_uint count = 0;
    if (icd::driver.clGetSupportedImageFormats(context, flags, type, 0, nullptr, &count) != CL_SUCCESS ||
        count == 0)
        return {};
    std::vector<cl_image_format> formats(count);
    icd::driver.clGetSupportedImageFormats(context, flags, type, count, formats.data(), nullptr);
    return formats;
}

}  // namespace

std::unique_ptr<GlStore> open_store(const Gl& gl, const GlName& object) {
    if (object.target == GL_ARRAY_BUFFER) return open_buffer(gl, object.name);
    if (object.target == GL_RENDERBUFFER) return open_renderbuffer(gl, object.name);
    return open_texture(gl, object.target, object.level, object.name);
}

void GlStore::choose_format(cl_context context, cl_mem_flags flags, FormatRule rule) {
    if (shape_.type == CL_MEM_OBJECT_BUFFER) return;
    const std::vector<cl_image_format> offered = image_formats(context, flags, shape_.type);
    const auto chosen = std::ranges::find_if(formats_, [&](const Format& format) {
        const bool allowed = rule == FormatRule::widen ? format.image.image_channel_order != CL_DEPTH
                                                       : format.match != Match::widened &&
                                                             (!format.read_only || flags == CL_MEM_READ_ONLY);
        return allowed && std::ranges::any_of(offered, [&](cl_image_format image) {
                   return image.image_channel_order == format.image.image_channel_order &&
                          image.image_channel_data_type == format.image.image_channel_data_type;
               });
    });
    if (chosen == formats_.end()) {
        throw Error(Fault::unsupported,
                    fmt::format("the device has no image format of this type and access that holds {}",
                                format_name(shape_.internal_format)),
                    CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    }
    shape_.format = *chosen;
}

PixelTransfer GlStore::pixel_transfer(const Gl& gl, PixelTransfer::Direction direction,
                                      const Staging& staging) const {
    // GL counts the layers of a 1D array as rows, OpenCL as slices.
    const std::size_t row_pitch =
        shape_.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? staging.slice_pitch : staging.row_pitch;
    const std::size_t rows = row_pitch != 0 && shape_.extent[2] > 1 ? staging.slice_pitch / row_pitch : 0;
    return {gl, direction, staging.buffer, static_cast<int>(row_pitch / shape_.format.pixel_size),
            static_cast<int>(rows)};
}

}  // namespace clgl
