#include "route.hpp"

namespace clgl::layer {

namespace {

Owned<cl_mem> create_image(cl_context context, cl_mem_flags flags, const Shape& shape,
                           cl_mem buffer = nullptr) {
    cl_image_desc description{shape.type, shape.extent[0], shape.extent[1], shape.extent[2]};
    if (shape.type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        description.image_array_size = std::exchange(description.image_height, 1);
    if (shape.type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        description.image_array_size = std::exchange(description.image_depth, 1);
    description.buffer = buffer;
    return create("clCreateImage", driver.clCreateImage, context, flags, &shape.format.image, &description,
                  nullptr);
}

}  // namespace

Owned<cl_mem> Route::create_memory(cl_context context, cl_mem_flags flags) {
    if (gl_memory_ != nullptr) flags |= CL_MEM_USE_HOST_PTR;
    Owned<cl_mem> memory = shape().lives_in_buffer() ? create("clCreateBuffer", driver.clCreateBuffer,
                                                              context, flags, shape().bytes(), gl_memory_)
                                                     : create_image(context, flags, shape());
    memory_ = memory.get();
    if (shape().type != CL_MEM_OBJECT_IMAGE1D_BUFFER) return memory;
    texture_buffer_ = std::move(memory);
    return create_image(context, flags, shape(), memory_);
}

}  // namespace clgl::layer
