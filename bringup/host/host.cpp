// The bare CPU, with no driver. Every command has finished when its call returns.
#include <dlfcn.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <clgl/hal.hpp>
#include <cstring>
#include <stdexcept>

#include "work_group.hpp"

namespace clgl::host {
namespace {

using std::size_t;

/// Aligned for OpenCL's widest type, long16.
struct alignas(128) Block {
    std::array<std::byte, 128> bytes;
};

size_t blocks_for(size_t bytes) {
    return (bytes + sizeof(Block) - 1) / sizeof(Block);
}

std::byte* address(hal::Buffer buffer, size_t offset) {
    return static_cast<std::byte*>(buffer.handle) + offset;
}

/// One thread's view of the arguments. It runs one group at a time, so it needs local memory only once.
class ThreadArguments {
public:
    explicit ThreadArguments(std::span<const hal::Argument> arguments)
        : local_memory_(arguments.size()), local_addresses_(arguments.size()) {
        for (size_t i = 0; i < arguments.size(); ++i) {
            const bool is_local = arguments[i].kind == hal::Argument::Kind::local;
            if (is_local) local_memory_[i].resize(blocks_for(arguments[i].bytes));
            local_addresses_[i] = local_memory_[i].data();
            values_.push_back(is_local ? &local_addresses_[i] : arguments[i].value);
        }
    }
    [[nodiscard]] const void* const* values() const { return values_.data(); }

private:
    std::vector<std::vector<Block>> local_memory_;
    std::vector<void*> local_addresses_;
    std::vector<const void*> values_;
};

class HostDevice final : public hal::Device {
public:
    [[nodiscard]] hal::DeviceInfo info() const override {
        return {.driver = "no driver",
                .name = "host with " + std::to_string(tbb::this_task_arena::max_concurrency()) + " threads",
                .type = "cpu",
                .max_buffer_bytes = size_t{1} << 30U,
                .max_group_size = 1024,
                .local_bytes = size_t{64} << 10U};
    }

    hal::Buffer allocate(size_t bytes) override { return {new Block[blocks_for(bytes)]}; }
    void free(hal::Buffer buffer) noexcept override { delete[] static_cast<Block*>(buffer.handle); }
    void write(hal::Buffer to, size_t offset, std::span<const std::byte> from) override {
        std::memcpy(address(to, offset), from.data(), from.size());
    }
    void read(hal::Buffer from, size_t offset, std::span<std::byte> to) override {
        std::memcpy(to.data(), address(from, offset), to.size());
    }
    void copy(hal::Buffer from, size_t from_offset, hal::Buffer to, size_t to_offset, size_t bytes) override {
        std::memcpy(address(to, to_offset), address(from, from_offset), bytes);
    }
    void fill(hal::Buffer to, size_t offset, size_t bytes, std::uint32_t pattern) override {
        std::fill_n(reinterpret_cast<std::uint32_t*>(address(to, offset)), bytes / sizeof pattern, pattern);
    }

    void load(const hal::Program& program) override {
        if (program.host_library.empty()) throw std::runtime_error("the kernels' host build is missing");
        kernels_.reset(dlopen(program.host_library.c_str(), RTLD_NOW | RTLD_LOCAL));
        if (!kernels_) throw std::runtime_error(dlerror());
    }

    void launch(const std::string& kernel, const hal::Range& range,
                std::span<const hal::Argument> arguments) override {
        const auto entry =
            reinterpret_cast<KernelEntry>(dlsym(kernels_.get(), ("clgl_kernel_" + kernel).c_str()));
        if (entry == nullptr) throw std::runtime_error("the program has no kernel " + kernel);
        const auto& groups = range.groups;
        const auto& size = range.group_size;
        const tbb::blocked_range<size_t> all(0, groups[0] * groups[1] * groups[2]);
        tbb::parallel_for(all, [&](const tbb::blocked_range<size_t>& share) {
            const ThreadArguments mine(arguments);
            for (size_t i = share.begin(); i < share.end(); ++i) {
                const size_t row = i / groups[0];
                Group group{{i % groups[0], row % groups[1], row / groups[1]},
                            {size[0], size[1], size[2]},
                            mine.values()};
                run_work_group(entry, group);
            }
        });
    }

    void wait() override {}

private:
    std::unique_ptr<void, int (*)(void*)> kernels_{nullptr, dlclose};
};

std::unique_ptr<hal::Device> open(const hal::Options& /*options*/) {
    return std::make_unique<HostDevice>();
}

}  // namespace
}  // namespace clgl::host

const clgl::hal::Backend* clgl_hal_v1() {
    static const clgl::hal::Backend backend{clgl::host::open};
    return &backend;
}
