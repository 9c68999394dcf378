// GL copies straight into and out of mapped OpenCL memory. Where both keep a buffer in host memory, OpenCL
// can be given GL's own, and nothing is copied.
#include <atomic>
#include <new>

#include "device_match.hpp"
#include "huge_pages.hpp"
#include "transfer.hpp"

namespace clgl {
namespace {

/// Drivers use a host pointer without a hidden copy only if it starts on a page.
constexpr std::size_t small_page = 4096;

struct FreePages {
    std::align_val_t alignment;
    void operator()(void* memory) const { ::operator delete(memory, alignment); }
};
using Pages = std::unique_ptr<void, FreePages>;

/// Null on failure.
Pages allocate_pages(std::size_t bytes) {
    const std::size_t page = bytes >= huge_page ? huge_page : small_page;
    bytes = (bytes + page - 1) / page * page;
    const std::align_val_t alignment{page};
    Pages pages(::operator new(bytes, alignment, std::nothrow), {alignment});
    if (pages && page == huge_page) prefer_huge_pages(pages.get(), bytes);
    return pages;
}

class HostTransfer final : public Transfer {
public:
    HostTransfer(const Gl& gl, std::unique_ptr<GlStore> store, bool on_cpu, Pinning pinning)
        : Transfer(std::move(store)) {
        if (!on_cpu) return;
        if (pinning == Pinning::allowed) host_memory_ = store_->pin(gl);
        pinned_ = host_memory_ != nullptr;
        if (pinned_ || shape().bytes() < small_page) return;
        pages_ = allocate_pages(shape().bytes());
        host_memory_ = pages_.get();
    }

    icd::Owned<cl_mem> create_memory(cl_context context, cl_mem_flags flags) override {
        icd::Owned<cl_mem> memory = Transfer::create_memory(context, flags);
        always_open_ = pages_ && device_uses_our_memory(context);
        return memory;
    }

    Staging open(icd::CommandChain& chain, Direction direction) override {
        if (always_open_) return {.host = host_memory_};
        const cl_map_flags access =
            direction == Direction::to_cl ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ;
        constexpr Extent origin{};
        Staging staging;
        chain.add("map command", [&](cl_command_queue queue, auto... events) {
            cl_int status = CL_SUCCESS;
            staging.host = shape().lives_in_buffer()
                               ? icd::driver.clEnqueueMapBuffer(queue, storage_, CL_FALSE, access, 0,
                                                                shape().bytes(), events..., &status)
                               : icd::driver.clEnqueueMapImage(
                                     queue, storage_, CL_FALSE, access, origin.data(), shape().extent.data(),
                                     &staging.row_pitch, &staging.slice_pitch, events..., &status);
            return status;
        });
        return staging;
    }

    std::size_t copy(ShaderCopier& copier, const Staging& staging, Direction direction) override {
        // A program that calls glBufferData again moves the buffer, and from then on it is copied. Asking
        // for its address also waits until GL has done with it.
        if (pinned_ && direction == Direction::to_cl)
            in_place_ = store_->address(copier.gl()) == staging.host;
        return in_place_ ? 0 : Transfer::copy(copier, staging, direction);
    }

    void close(icd::CommandChain& chain, const Staging& staging) override {
        if (!always_open_)
            chain.enqueue("clEnqueueUnmapMemObject", icd::driver.clEnqueueUnmapMemObject, storage_,
                          staging.host);
    }

    [[nodiscard]] bool needs_gl(Direction direction) const override {
        return direction == Direction::to_cl || !in_place_;
    }

private:
    /// If the device keeps no copy of its own, mapping would only cost time: on PoCL, as much as a memcpy.
    [[nodiscard]] bool device_uses_our_memory(cl_context context) const {
        const auto devices = devices_in(context);
        if (devices.size() != 1) return false;
        const auto queue = icd::create("clCreateCommandQueue", icd::driver.clCreateCommandQueue, context,
                                       devices.front(), cl_command_queue_properties{0});
        // The last pixel, which a pitch of the driver's own would move.
        const std::size_t offset = shape().bytes() - shape().format.pixel_size;
        const auto [width, height, depth] = shape().extent;
        const Extent corner{width - 1, height - 1, depth - 1};
        constexpr Extent one_pixel{1, 1, 1};
        return std::ranges::all_of(std::array<unsigned char, 2>{1, 2}, [&](unsigned char mark) {
            static_cast<unsigned char*>(host_memory_)[offset] = mark;
            std::array<unsigned char, 16> seen{};
            const cl_int status =
                shape().lives_in_buffer()
                    ? icd::driver.clEnqueueReadBuffer(queue.get(), storage_, CL_TRUE, offset, 1, seen.data(),
                                                      0, nullptr, nullptr)
                    : icd::driver.clEnqueueReadImage(queue.get(), storage_, CL_TRUE, corner.data(),
                                                     one_pixel.data(), 0, 0, seen.data(), 0, nullptr,
                                                     nullptr);
            return status == CL_SUCCESS && seen[0] == mark;
        });
    }

    Pages pages_{nullptr, {}};
    bool always_open_ = false;
    bool pinned_ = false;
    std::atomic<bool> in_place_ = false;
};

}  // namespace

std::unique_ptr<Transfer> make_host_transfer(const Gl& gl, cl_context context, std::unique_ptr<GlStore> store,
                                             Pinning pinning) {
    const bool on_cpu = std::ranges::all_of(
        devices_in(context), [](cl_device_id device) { return has_type(device, CL_DEVICE_TYPE_CPU); });
    return std::make_unique<HostTransfer>(gl, std::move(store), on_cpu, pinning);
}

}  // namespace clgl
