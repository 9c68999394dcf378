// GL copies straight into and out of mapped OpenCL memory. Where both keep a buffer in host memory, OpenCL
// is given GL's own, and nothing is copied.
#include <sys/mman.h>

#include <cstdlib>

#include "devices.hpp"
#include "route.hpp"

namespace clgl::layer {
namespace {

struct Free {
    void operator()(void* memory) const { std::free(memory); }
};
using HostMemory = std::unique_ptr<void, Free>;

constexpr size_t huge_page = size_t{2} << 20;

/// A copy of megabytes is faster to and from huge pages, which drivers do not ask for. Null on failure.
HostMemory allocate_huge_pages(size_t bytes) {
    bytes = (bytes + huge_page - 1) / huge_page * huge_page;
    HostMemory memory(std::aligned_alloc(huge_page, bytes));
    if (memory) madvise(memory.get(), bytes, MADV_HUGEPAGE);
    return memory;
}

class HostRoute final : public Route {
public:
    HostRoute(std::unique_ptr<GlStore> store, bool on_cpu) : Route(std::move(store)) {
        if (!on_cpu) return;
        host_memory_ = store_->pin();
        pinned_ = host_memory_ != nullptr;
        if (pinned_ || shape().bytes() < huge_page) return;
        huge_pages_ = allocate_huge_pages(shape().bytes());
        host_memory_ = huge_pages_.get();
    }

    Owned<cl_mem> create_memory(cl_context context, cl_mem_flags flags) override {
        Owned<cl_mem> memory = Route::create_memory(context, flags);
        always_open_ = huge_pages_ && device_uses_our_memory(context);
        return memory;
    }

    Staging open(CommandChain& chain, Direction direction) override {
        if (always_open_) return {.host = host_memory_};
        const cl_map_flags access =
            direction == Direction::to_cl ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ;
        constexpr std::array<size_t, 3> origin{};
        Staging staging;
        chain.add("map command", [&](cl_command_queue queue, auto... events) {
            cl_int status = CL_SUCCESS;
            staging.host = shape().lives_in_buffer()
                               ? driver.clEnqueueMapBuffer(queue, memory_, CL_FALSE, access, 0,
                                                           shape().bytes(), events..., &status)
                               : driver.clEnqueueMapImage(queue, memory_, CL_FALSE, access, origin.data(),
                                                          shape().extent.data(), &staging.row_pitch,
                                                          &staging.slice_pitch, events..., &status);
            return status;
        });
        return staging;
    }

    size_t copy(const Gl& gl, const Staging& staging, Direction direction) override {
        // A program that calls glBufferData again moves the buffer, and from then on it is copied.
        if (pinned_ && direction == Direction::to_cl) in_place_ = store_->address() == staging.host;
        return in_place_ ? 0 : Route::copy(gl, staging, direction);
    }

    void close(CommandChain& chain, const Staging& staging) override {
        if (!always_open_)
            chain.enqueue("clEnqueueUnmapMemObject", driver.clEnqueueUnmapMemObject, memory_, staging.host);
    }

    [[nodiscard]] bool needs_worker(Direction direction) const override {
        return direction == Direction::to_cl || !in_place_;
    }

private:
    /// If the device keeps no copy of its own, mapping would only cost time: on PoCL, as much as a memcpy.
    [[nodiscard]] bool device_uses_our_memory(cl_context context) const {
        const auto devices = ask_list<cl_device_id>(driver.clGetContextInfo, context, CL_CONTEXT_DEVICES);
        if (devices.size() != 1) return false;
        const auto queue = create("clCreateCommandQueue", driver.clCreateCommandQueue, context,
                                  devices.front(), cl_command_queue_properties{0});
        // The last pixel, which a pitch of the driver's own would move.
        const size_t offset = shape().bytes() - shape().format.pixel_size;
        const auto [width, height, depth] = shape().extent;
        const std::array<size_t, 3> corner{width - 1, height - 1, depth - 1};
        constexpr std::array<size_t, 3> one_pixel{1, 1, 1};
        return std::ranges::all_of(std::array<unsigned char, 2>{1, 2}, [&](unsigned char mark) {
            static_cast<unsigned char*>(host_memory_)[offset] = mark;
            std::array<unsigned char, 16> seen{};
            const cl_int status =
                shape().lives_in_buffer()
                    ? driver.clEnqueueReadBuffer(queue.get(), memory_, CL_TRUE, offset, 1, seen.data(), 0,
                                                 nullptr, nullptr)
                    : driver.clEnqueueReadImage(queue.get(), memory_, CL_TRUE, corner.data(),
                                                one_pixel.data(), 0, 0, seen.data(), 0, nullptr, nullptr);
            return status == CL_SUCCESS && seen[0] == mark;
        });
    }

    HostMemory huge_pages_;
    bool always_open_ = false;
    bool pinned_ = false;
    std::atomic<bool> in_place_ = false;
};

}  // namespace

std::unique_ptr<Route> make_host_route(const Context& context, std::unique_ptr<GlStore> store) {
    const bool on_cpu = std::ranges::all_of(
        context.devices, [](cl_device_id device) { return has_type(device, CL_DEVICE_TYPE_CPU); });
    return std::make_unique<HostRoute>(std::move(store), on_cpu);
}

}  // namespace clgl::layer
