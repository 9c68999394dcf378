// GL copies between the program's object and GPU memory that both APIs import, so no byte crosses the bus.
// That object cannot itself be imported: its storage was chosen before we saw it.
#include "device_transfer.hpp"

#include "device_match.hpp"
#include "external_memory.hpp"

namespace clgl {
namespace {

/// 0 for a buffer, and for the kinds of image that are not imported.
GLenum imported_target(cl_mem_object_type type) {
    switch (type) {
        case CL_MEM_OBJECT_IMAGE2D: return GL_TEXTURE_2D;
        case CL_MEM_OBJECT_IMAGE2D_ARRAY: return GL_TEXTURE_2D_ARRAY;
        case CL_MEM_OBJECT_IMAGE3D: return GL_TEXTURE_3D;
        default: return 0;
    }
}

class DeviceTransfer final : public Transfer {
public:
    /// It takes `store` only if nothing fails.
    DeviceTransfer(const Gl& gl, std::unique_ptr<GlStore>& store, const GpuIdentity& gpu, cl_context context,
                   cl_device_id device)
        : Transfer(nullptr), context_(context), device_(device), relay_(gl) {
        const Shape& shape = store->shape();
        if (shape.lives_in_buffer()) {
            imported_ = std::make_unique<ExternalMemory>(gl, gpu, context, device, shape.bytes());
        } else {
            const ImageShape image{imported_target(shape.type), shape.extent, shape.format.pixel_size};
            imported_ = std::make_unique<ExternalMemory>(gl, gpu, context, device, image, shape.format.image);
            imported_image_ = open_texture(gl, image.target, 0, imported_->name());
        }
        store_ = std::move(store);
    }

    /// Kernels work on an imported image itself. A buffer needs one more copy, because on NVIDIA an image
    /// that is made over an imported buffer does not see its contents.
    icd::Owned<cl_mem> create_memory(cl_context context, cl_mem_flags flags) override {
        return imported_image_ ? imported_->take_memory() : Transfer::create_memory(context, flags);
    }

    Staging open(icd::CommandChain& /*chain*/, Direction /*direction*/) override { return {}; }

    /// OpenCL passes the memory on in a queue of its own. That cannot be enqueued ahead in the program's
    /// queue, because NVIDIA's acquire of external memory blocks until all before it is done.
    std::size_t copy(ShaderCopier& copier, const Staging& /*staging*/, Direction direction) override {
        if (!queue_)
            queue_ = icd::create("clCreateCommandQueue", icd::driver.clCreateCommandQueue, context_, device_,
                                 cl_command_queue_properties{0});
        icd::CommandChain chain(queue_.get(), {});
        const std::size_t bytes = transfer_now(copier, chain, std::array<Transfer*, 1>{this}, direction);
        icd::check(chain.wait(), "clWaitForEvents");
        return bytes;
    }

    [[nodiscard]] ExternalMemory* imported() const override { return imported_.get(); }

    void copy_in_cl(icd::CommandChain& chain, Direction direction) const {
        if (imported_image_) return;
        ExternalMemory::acquire(chain, std::array{imported_.get()});
        const bool inward = direction == Direction::to_cl;
        chain.enqueue("clEnqueueCopyBuffer", icd::driver.clEnqueueCopyBuffer,
                      inward ? imported_->memory() : storage_, inward ? storage_ : imported_->memory(), 0, 0,
                      shape().bytes());
    }

    /// A barrier must follow.
    void copy_in_gl(ShaderCopier& copier, Direction direction) {
        if (!imported_image_) {
            Transfer::copy(copier, {.buffer = imported_->name()}, direction);
            return;
        }
        const Gl& gl = copier.gl();
        const bool inward = direction == Direction::to_cl;
        const TextureLevel ours{imported_target(shape().type), imported_->name()};
        const std::optional<TextureLevel> theirs = store_->for_shader(gl);
        if (theirs && copier.start_copy(inward ? *theirs : ours, inward ? ours : *theirs, shape().extent,
                                        shape().format.pixel_size))
            return;

        // Only a pixel transfer converts, and one side of that is a buffer.
        if (!std::exchange(relay_has_storage_, true)) {
            const BoundBuffer bound(gl, GL_COPY_WRITE_BUFFER, relay_.name());
            gl.BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(shape().bytes()), nullptr,
                          GL_STREAM_COPY);
        }
        (inward ? store_ : imported_image_)->read(copier, {.buffer = relay_.name()});
        (inward ? imported_image_ : store_)->write(copier, {.buffer = relay_.name()});
    }

private:
    cl_context context_;
    cl_device_id device_;
    std::unique_ptr<ExternalMemory> imported_;
    std::unique_ptr<GlStore> imported_image_;  ///< Null for a buffer.
    GlBuffer relay_;
    bool relay_has_storage_ = false;
    icd::Owned<cl_command_queue> queue_;
};

}  // namespace

std::size_t copy_on_device(ShaderCopier& copier, icd::CommandChain& chain, std::span<Transfer* const> all,
                           Direction direction) {
    if (all.empty()) return 0;
    std::vector<ExternalMemory*> imported;
    std::ranges::transform(all, std::back_inserter(imported), &Transfer::imported);
    const auto copy_in_cl = [&] {
        for (Transfer* transfer : all) static_cast<DeviceTransfer*>(transfer)->copy_in_cl(chain, direction);
    };
    if (direction == Direction::to_gl) copy_in_cl();
    ExternalMemory::release(chain, imported);
    icd::check(chain.wait(), "clWaitForEvents");

    std::size_t bytes = 0;
    for (Transfer* transfer : all) {
        transfer->imported()->wait_in_gl();
        static_cast<DeviceTransfer*>(transfer)->copy_in_gl(copier, direction);
        if (bytes == 0) copier.gl().Flush();  // The GPU switches to GL while the other copies are issued.
        bytes += transfer->shape().bytes();
    }
    copier.barrier();
    if (direction == Direction::to_cl) {
        ExternalMemory::acquire(chain, imported);
        copy_in_cl();
    }
    return bytes;
}

std::unique_ptr<Transfer> make_device_transfer(const Gl& gl, cl_context context,
                                               std::unique_ptr<GlStore>& store) {
    const Shape& shape = store->shape();
    // A small object crosses the bus as fast, and its imported memory would still take a whole large page.
    if (shape.bytes() <= 16 << 10) return nullptr;
    const std::vector<cl_device_id> devices = devices_in(context);
    const auto gpu = devices.size() == 1 ? external_gpu(gl, devices.front()) : std::nullopt;
    if (!gpu) return nullptr;
    // Nothing promises that both APIs tile every format alike. NVIDIA's have been shown to.
    const bool imports_image = imported_target(shape.type) != 0 && is_nvidia(devices.front());
    if (!shape.lives_in_buffer() && !imports_image) return nullptr;
    return std::make_unique<DeviceTransfer>(gl, store, *gpu, context, devices.front());
}

}  // namespace clgl
