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

/// OpenCL's half of each copy runs on the worker too, in a queue of its own. It cannot be enqueued ahead in
/// the program's queue, because NVIDIA's acquire of external memory blocks until all before it is done.
class CardRoute final : public Route {
public:
    CardRoute(std::unique_ptr<GlStore> store, std::unique_ptr<CardMemory> staging, const Context& context)
        : Route(std::move(store)),
          staging_(std::move(staging)),
          queue_(create("clCreateCommandQueue", driver.clCreateCommandQueue, context.handle,
                        context.devices.front(), cl_command_queue_properties{0})),
          acquire_(find(context, "clEnqueueAcquireExternalMemObjectsKHR")),
          release_(find(context, "clEnqueueReleaseExternalMemObjectsKHR")) {}

    Staging open(CommandChain& /*chain*/, Direction /*direction*/) override {
        return {.buffer = staging_->in_gl.name()};
    }

    size_t copy(const Gl& gl, const Staging& staging, Direction direction) override {
        if (direction == Direction::to_gl) copy_in_cl(direction);
        const size_t bytes = Route::copy(gl, staging, direction);
        if (direction == Direction::to_cl) {
            gl.Finish();
            copy_in_cl(direction);
        }
        return bytes;
    }

private:
    using Handover = decltype(cl_icd_dispatch::clEnqueueAcquireGLObjects);

    static Handover find(const Context& context, const char* name) {
        return reinterpret_cast<Handover>(
            driver.clGetExtensionFunctionAddressForPlatform(platform_of(context.devices.front()), name));
    }

    void copy_in_cl(Direction direction) const {
        CommandChain chain(queue_.get(), {});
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
        check(driver.clFinish(queue_.get()), "clFinish");
    }

    std::unique_ptr<CardMemory> staging_;
    Owned<cl_command_queue> queue_;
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
    return std::make_unique<CardRoute>(std::move(store), std::move(staging), context);
}

}  // namespace clgl::layer
