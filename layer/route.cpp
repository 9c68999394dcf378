#include "route.hpp"

namespace clgl::layer {

namespace {

Owned<cl_mem> create_image(cl_context context, cl_mem_flags flags, const Shape& shape, void* host,
                           cl_mem buffer) {
    cl_image_desc description{shape.type, shape.extent[0], shape.extent[1], shape.extent[2]};
    if (shape.type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        description.image_array_size = std::exchange(description.image_height, 1);
    if (shape.type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        description.image_array_size = std::exchange(description.image_depth, 1);
    description.buffer = buffer;
    return create("clCreateImage", driver.clCreateImage, context, flags, &shape.format.image, &description,
                  host);
}

}  // namespace

Owned<cl_mem> Route::create_memory(cl_context context, cl_mem_flags flags) {
    const cl_mem_flags all_flags = host_memory_ != nullptr ? flags | CL_MEM_USE_HOST_PTR : flags;
    Owned<cl_mem> memory = shape().lives_in_buffer()
                               ? create("clCreateBuffer", driver.clCreateBuffer, context, all_flags,
                                        shape().bytes(), host_memory_)
                               : create_image(context, all_flags, shape(), host_memory_, nullptr);
    memory_ = memory.get();
    if (shape().type != CL_MEM_OBJECT_IMAGE1D_BUFFER) return memory;
    texture_buffer_ = std::move(memory);
    return create_image(context, flags, shape(), nullptr, memory_);
}

}  // namespace clgl::layer
