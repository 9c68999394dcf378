#include "transfer.hpp"

#include "device_transfer.hpp"

namespace clgl {
namespace {

icd::Owned<cl_mem> create_image(cl_context context, cl_mem_flags flags, const Shape& shape, void* host,
                                cl_mem buffer) {
    cl_image_desc description{shape.type, shape.extent[0], shape.extent[1], shape.extent[2]};
    if (shape.type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        description.image_array_size = std::exchange(description.image_height, 1);
    if (shape.type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        description.image_array_size = std::exchange(description.image_depth, 1);
    description.buffer = buffer;
    return icd::create("clCreateImage", icd::driver.clCreateImage, context, flags, &shape.format.image,
                       &description, host);
}

/// The three steps, for all of them at once. Whatever happens, what was opened is closed again.
std::size_t copy_through_host(ShaderCopier& copier, icd::CommandChain& chain, std::span<Transfer* const> all,
                              Direction direction) {
    if (all.empty()) return 0;
    std::vector<Staging> opened;
    std::size_t bytes = 0;
    std::exception_ptr failure;
    try {
        for (Transfer* transfer : all) opened.push_back(transfer->open(chain, direction));
        icd::check(chain.wait(), "clWaitForEvents");
        for (std::size_t i = 0; i < all.size(); ++i) bytes += all[i]->copy(copier, opened[i], direction);
    } catch (...) {
        failure = std::current_exception();
    }
    for (std::size_t i = 0; i < opened.size(); ++i) all[i]->close(chain, opened[i]);
    if (failure) std::rethrow_exception(failure);
    return bytes;
}

}  // namespace

ShapedMemory create_memory(cl_context context, cl_mem_flags flags, const Shape& shape, void* host) {
    const cl_mem_flags all_flags = host != nullptr ? flags | CL_MEM_USE_HOST_PTR : flags;
    if (!shape.lives_in_buffer()) return {create_image(context, all_flags, shape, host, nullptr)};
    auto buffer =
        icd::create("clCreateBuffer", icd::driver.clCreateBuffer, context, all_flags, shape.bytes(), host);
    if (shape.type == CL_MEM_OBJECT_BUFFER) return {std::move(buffer)};
    auto image = create_image(context, flags, shape, nullptr, buffer.get());
    return {std::move(image), std::move(buffer)};
}

icd::Owned<cl_mem> Transfer::create_memory(cl_context context, cl_mem_flags flags) {
    ShapedMemory made = clgl::create_memory(context, flags, shape(), host_memory_);
    storage_ = made.storage();
    texture_buffer_ = std::move(made.texture_buffer);
    return std::move(made.memory);
}

std::size_t Transfer::copy(ShaderCopier& copier, const Staging& staging, Direction direction) {
    direction == Direction::to_cl ? store_->read(copier, staging) : store_->write(copier, staging);
    return shape().bytes();
}

std::size_t transfer_now(ShaderCopier& copier, icd::CommandChain& chain, std::span<Transfer* const> all,
                         Direction direction) {
    if (all.empty()) return 0;
    copier.barrier();
    std::vector<Transfer*> on_device;
    std::vector<Transfer*> on_host;
    for (Transfer* transfer : all)
        (transfer->imported() != nullptr ? on_device : on_host).push_back(transfer);
    const std::size_t bytes = copy_through_host(copier, chain, on_host, direction);
    return bytes + copy_on_device(copier, chain, on_device, direction);
}

}  // namespace clgl
