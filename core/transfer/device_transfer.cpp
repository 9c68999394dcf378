// The staging memory is a buffer on the GPU that both APIs import, so no byte crosses the bus. The program's
// own GL object cannot be that buffer: its storage was chosen before we saw it.
#include "device_transfer.hpp"

#include "device_match.hpp"
#include "external_buffer.hpp"

namespace clgl {
namespace {

class DeviceTransfer final : public Transfer {
public:
    DeviceTransfer(std::unique_ptr<GlStore> store, std::unique_ptr<ExternalBuffer> staging,
                   cl_context context, cl_device_id device)
        : Transfer(std::move(store)), staging_(std::move(staging)), context_(context), device_(device) {}

    Staging open(icd::CommandChain& /*chain*/, Direction /*direction*/) override { return {}; }

    /// OpenCL's half runs here too, in a queue of its own. It cannot be enqueued ahead in the program's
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

    [[nodiscard]] ExternalBuffer* device_staging() const override { return staging_.get(); }

private:
    std::unique_ptr<ExternalBuffer> staging_;
    cl_context context_;
    cl_device_id device_;
    icd::Owned<cl_command_queue> queue_;
};

void enqueue_copy(icd::CommandChain& chain, const Transfer& transfer, Direction direction) {
    const Shape& shape = transfer.shape();
    cl_mem staging = transfer.device_staging()->memory();
    cl_mem object = transfer.storage();
    const bool inward = direction == Direction::to_cl;
    constexpr Extent origin{};
    if (shape.lives_in_buffer()) {
        chain.enqueue("clEnqueueCopyBuffer", icd::driver.clEnqueueCopyBuffer, inward ? staging : object,
                      inward ? object : staging, 0, 0, shape.bytes());
    } else if (inward) {
        chain.enqueue("clEnqueueCopyBufferToImage", icd::driver.clEnqueueCopyBufferToImage, staging, object,
                      0, origin.data(), shape.extent.data());
    } else {
        chain.enqueue("clEnqueueCopyImageToBuffer", icd::driver.clEnqueueCopyImageToBuffer, object, staging,
                      origin.data(), shape.extent.data(), 0);
    }
}

}  // namespace

void copy_staging_in_cl(icd::CommandChain& chain, std::span<Transfer* const> all, Direction direction) {
    std::vector<ExternalBuffer*> buffers;
    std::ranges::transform(all, std::back_inserter(buffers), &Transfer::device_staging);
    ExternalBuffer::acquire(chain, buffers);
    for (const Transfer* transfer : all) enqueue_copy(chain, *transfer, direction);
    ExternalBuffer::release(chain, buffers);
}

std::size_t copy_staging_in_gl(ShaderCopier& copier, std::span<Transfer* const> all, Direction direction) {
    std::size_t bytes = 0;
    for (Transfer* transfer : all) {
        ExternalBuffer& staging = *transfer->device_staging();
        staging.wait_in_gl();
        bytes += transfer->Transfer::copy(copier, {.buffer = staging.name()}, direction);
        staging.done_in_gl();
    }
    if (!all.empty()) copier.gl().Flush();  // Another context may come to wait for these commands.
    return bytes;
}

std::unique_ptr<Transfer> make_device_transfer(const Gl& gl, cl_context context,
                                               std::unique_ptr<GlStore>& store) {
    // NVIDIA's driver refuses to copy between a buffer and this one type of image.
    if (store->shape().type == CL_MEM_OBJECT_IMAGE1D_ARRAY) return nullptr;
    // A small object crosses the bus as fast, and its staging buffer would still take a whole large page.
    if (store->shape().bytes() <= 16 << 10) return nullptr;
    const auto devices = devices_in(context);
    const auto gpu = devices.size() == 1 ? external_gpu(gl, devices.front()) : std::nullopt;
    if (!gpu) return nullptr;
    auto staging =
        std::make_unique<ExternalBuffer>(gl, *gpu, context, devices.front(), store->shape().bytes());
    return std::make_unique<DeviceTransfer>(std::move(store), std::move(staging), context, devices.front());
}

}  // namespace clgl
