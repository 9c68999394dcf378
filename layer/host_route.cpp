// GL copies straight into and out of mapped OpenCL memory. Where both keep a buffer in host memory, OpenCL
// is given GL's own, and nothing is copied.
#include "devices.hpp"
#include "route.hpp"

namespace clgl::layer {
namespace {

class HostRoute final : public Route {
public:
    HostRoute(std::unique_ptr<GlStore> store, bool on_cpu) : Route(std::move(store)) {
        if (on_cpu) gl_memory_ = store_->pin();
    }

    Staging open(CommandChain& chain, Direction direction) override {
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

    size_t copy(const Staging& staging, Direction direction) override {
        // A program that calls glBufferData again moves the buffer, and from then on it is copied.
        if (gl_memory_ != nullptr && direction == Direction::to_cl)
            in_place_ = store_->address() == staging.host;
        return in_place_ ? 0 : Route::copy(staging, direction);
    }

    void close(CommandChain& chain, const Staging& staging, Direction /*direction*/) override {
        chain.enqueue("clEnqueueUnmapMemObject", driver.clEnqueueUnmapMemObject, memory_, staging.host);
    }

    [[nodiscard]] bool needs_worker(Direction direction) const override {
        return direction == Direction::to_cl || !in_place_;
    }

private:
    std::atomic<bool> in_place_ = false;
};

}  // namespace

std::unique_ptr<Route> make_host_route(const Context& context, std::unique_ptr<GlStore> store) {
    const bool on_cpu = std::ranges::all_of(
        context.devices, [](cl_device_id device) { return has_type(device, CL_DEVICE_TYPE_CPU); });
    return std::make_unique<HostRoute>(std::move(store), on_cpu);
}

}  // namespace clgl::layer
