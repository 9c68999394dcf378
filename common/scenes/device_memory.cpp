#include "device_memory.hpp"

#include "embedded/landscape.png.hpp"
#include "picture_file.hpp"

namespace clgl {

cl::Buffer device_buffer(const Session& session, std::size_t bytes, const void* contents) {
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0);
    return {cl::Context(session.context(), true), flags, bytes, const_cast<void*>(contents)};
}

InputPicture::InputPicture(const SceneSetup& setup) {
    const auto pixels =
        setup.files.image
            ? setup.files.image
            : std::make_shared<const Pixels>(decode_picture("landscape.png", embedded::landscape_png));
    size = pixels->size;
    rgba = device_buffer(setup.session, pixels->rgba.size(), pixels->rgba.data());
}

cl_mem Plane::sized(Size size) {
    if (size != size_) buffer_ = device_buffer(session_, picture_bytes(size));
    size_ = size;
    return buffer_();
}

}  // namespace clgl
