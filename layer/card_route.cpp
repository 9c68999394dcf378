// The staging memory is a buffer on the GPU that both APIs import, so no byte crosses the bus. The program's
// own GL object cannot be that buffer: its storage was chosen before the layer saw it.
#include <map>

#include "devices.hpp"
#include "external_buffer.hpp"
#include "log.hpp"
#include "route.hpp"

namespace clgl::layer {
namespace {

/// Opening Vulkan is slow, so each GPU is tried once. Null where it failed.
const DeviceAllocator* allocator_for(const DeviceUuid& gpu) {
    static std::mutex mutex;
    static auto& allocators = *new std::map<DeviceUuid, std::unique_ptr<DeviceAllocator>>;
    const std::lock_guard lock(mutex);
    const auto [entry, untried] = allocators.try_emplace(gpu);
    if (untried) entry->second = std::make_unique<DeviceAllocator>(gpu);
    return entry->second.get();
}

/// One allocation, as each API sees it.
struct CardMemory {
    CardMemory(const Gl& gl, const DeviceAllocator& allocator, const Context& context, size_t bytes)
        : in_gl(gl, allocator, bytes, [&](const cl_mem_properties* properties, size_t size) {
              in_cl = create("clCreateBufferWithProperties", driver.clCreateBufferWithProperties,
                             context.handle, properties, CL_MEM_READ_WRITE, size, nullptr);
          }) {}

    Owned<cl_mem> in_cl;
    ExternalBuffer in_gl;
};

class CardRoute final : public Route {
public:
    CardRoute(std::unique_ptr<GlStore> store, std::unique_ptr<CardMemory> staging, cl_platform_id platform)
        : Route(std::move(store)),
          staging_(std::move(staging)),
          acquire_(find(platform, "clEnqueueAcquireExternalMemObjectsKHR")),
          release_(find(platform, "clEnqueueReleaseExternalMemObjectsKHR")) {}

    Staging open(CommandChain& chain, Direction direction) override {
        direction == Direction::to_gl ? enqueue_copy(chain, direction) : chain.mark();
        return {.buffer = staging_->in_gl.name()};
    }

    void close(CommandChain& chain, const Staging& /*staging*/, Direction direction) override {
        direction == Direction::to_cl ? enqueue_copy(chain, direction) : chain.mark();
    }

private:
    using Handover = decltype(cl_icd_dispatch::clEnqueueAcquireGLObjects);

    static Handover find(cl_platform_id platform, const char* name) {
        return reinterpret_cast<Handover>(driver.clGetExtensionFunctionAddressForPlatform(platform, name));
    }

    void enqueue_copy(CommandChain& chain, Direction direction) const {
        cl_mem staging = staging_->in_cl.get();
        const bool inward = direction == Direction::to_cl;
        constexpr std::array<size_t, 3> origin{};
        const size_t* region = shape().extent.data();
        if (acquire_ != nullptr)
            chain.enqueue("clEnqueueAcquireExternalMemObjectsKHR", acquire_, 1, &staging);
        if (shape().lives_in_buffer()) {
            chain.enqueue("clEnqueueCopyBuffer", driver.clEnqueueCopyBuffer, inward ? staging : memory_,
                          inward ? memory_ : staging, 0, 0, shape().bytes());
        } else if (inward) {
            chain.enqueue("clEnqueueCopyBufferToImage", driver.clEnqueueCopyBufferToImage, staging, memory_,
                          0, origin.data(), region);
        } else {
            chain.enqueue("clEnqueueCopyImageToBuffer", driver.clEnqueueCopyImageToBuffer, memory_, staging,
                          origin.data(), region, 0);
        }
        if (release_ != nullptr)
            chain.enqueue("clEnqueueReleaseExternalMemObjectsKHR", release_, 1, &staging);
    }

    std::unique_ptr<CardMemory> staging_;
    Handover acquire_;
    Handover release_;
};

}  // namespace

std::unique_ptr<Route> make_card_route(const Gl& gl, const Context& context,
                                       std::unique_ptr<GlStore>& store) {
    if (gl.EXT_memory_object_fd == 0 || context.devices.size() != 1) return nullptr;
    // NVIDIA's driver refuses to copy between a buffer and this one type of image.
    if (store->shape().type == CL_MEM_OBJECT_IMAGE1D_ARRAY) return nullptr;
    cl_device_id device = context.devices.front();
    const std::optional<DeviceUuid> gpu = gl.device_uuid();
    if (!same_gpu(gpu, device) || !driver_lists(device, external_memory_extension)) return nullptr;
    std::unique_ptr<CardMemory> staging;
    try {
        if (const DeviceAllocator* allocator = allocator_for(gpu.value())) {
            staging = std::make_unique<CardMemory>(gl, *allocator, context, store->shape().bytes());
        }
    } catch (const Error& error) {
        log(fmt::format("copying through host memory, because {}", error.what()));
    }
    if (!staging) return nullptr;
    log("the object's copies stay on the GPU");
    return std::make_unique<CardRoute>(std::move(store), std::move(staging), platform_of(device));
}

}  // namespace clgl::layer
