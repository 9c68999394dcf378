// A Level Zero device. Commands are recorded in one list, which runs only inside wait().
#include <algorithm>
#include <cstring>
#include <limits>
#include <map>

#include "ze_devices.hpp"
#include "ze_tracer.hpp"

namespace clgl::ze {
namespace {

using std::size_t, std::uint32_t;

struct MemoryFreer {
    ze_context_handle_t context;
    void operator()(void* memory) const { zeMemFree(context, memory); }
};
using Memory = std::unique_ptr<void, MemoryFreer>;

std::byte* address(hal::Buffer buffer, size_t offset) {
    return static_cast<std::byte*>(buffer.handle) + offset;
}

/// Queue groups come in no fixed order, and some can only copy.
uint32_t compute_ordinal(ze_device_handle_t device) {
    const auto groups = enumerate<ze_command_queue_group_properties_t>(
        [&](auto... list) { CLGL_ZE(zeDeviceGetCommandQueueGroupProperties, device, list...); },
        {ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES});
    for (uint32_t ordinal = 0; ordinal < groups.size(); ++ordinal) {
        if ((groups[ordinal].flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE) != 0) return ordinal;
    }
    throw Error(Fault::unsupported, "this Level Zero device has no queue that runs kernels");
}

std::string text_of(ze_module_build_log_handle_t log) {
    size_t size = 0;
    if (log == nullptr || zeModuleBuildLogGetString(log, &size, nullptr) != ZE_RESULT_SUCCESS) return "";
    std::vector<char> text(size + 1);
    zeModuleBuildLogGetString(log, &size, text.data());
    return text.data();
}

class LevelZeroDevice final : public hal::Device {
public:
    explicit LevelZeroDevice(const hal::Options& options)
        : entry_(select_device(options)), tracer_(options.trace ? start_tracing() : nullptr) {
        const ze_context_desc_t context_description{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
        ze_context_handle_t context = nullptr;
        CLGL_ZE(zeContextCreate, entry_.driver, &context_description, &context);
        context_.reset(context);

        // A list may only run on a queue of the group that it was made for.
        const uint32_t ordinal = compute_ordinal(entry_.device);
        const ze_command_queue_desc_t queue_description{.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                                        .ordinal = ordinal,
                                                        .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
        ze_command_queue_handle_t queue = nullptr;
        CLGL_ZE(zeCommandQueueCreate, context, entry_.device, &queue_description, &queue);
        queue_.reset(queue);

        const ze_command_list_desc_t list_description{ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC, nullptr, ordinal};
        ze_command_list_handle_t list = nullptr;
        CLGL_ZE(zeCommandListCreate, context, entry_.device, &list_description, &list);
        list_.reset(list);
    }

    [[nodiscard]] hal::DeviceInfo info() const override { return entry_.info; }

    hal::Buffer allocate(size_t bytes) override {
        const ze_device_mem_alloc_desc_t description{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
        hal::Buffer buffer;
        CLGL_ZE(zeMemAllocDevice, context_.get(), &description, bytes, 0, entry_.device, &buffer.handle);
        return buffer;
    }
    // Unlike OpenCL, zeMemFree does not wait for the commands that use the memory.
    void free(hal::Buffer buffer) noexcept override { free_after_wait(buffer.handle); }
    void write(hal::Buffer to, size_t offset, std::span<const std::byte> from) override {
        const hal::Buffer staging = stage(from.size());
        std::memcpy(staging.handle, from.data(), from.size());
        copy(staging, 0, to, offset, from.size());
    }
    void read(hal::Buffer from, size_t offset, std::span<std::byte> to) override {
        const hal::Buffer staging = stage(to.size());
        copy(from, offset, staging, 0, to.size());
        run_list();
        std::memcpy(to.data(), staging.handle, to.size());
        retired_.clear();
    }
    void copy(hal::Buffer from, size_t from_offset, hal::Buffer to, size_t to_offset, size_t bytes) override {
        CLGL_ZE(zeCommandListAppendMemoryCopy, list_.get(), address(to, to_offset),
                address(from, from_offset), bytes, nullptr, 0, nullptr);
        keep_order();
    }
    void fill(hal::Buffer to, size_t offset, size_t bytes, uint32_t pattern) override {
        const hal::Buffer staging = stage(sizeof pattern);  // The pattern may be read when the list runs.
        std::memcpy(staging.handle, &pattern, sizeof pattern);
        CLGL_ZE(zeCommandListAppendMemoryFill, list_.get(), address(to, offset), staging.handle,
                sizeof pattern, bytes, nullptr, 0, nullptr);
        keep_order();
    }

    void load(const hal::Program& program) override {
        if (program.spirv.empty()) throw Error(Fault::failed, "the kernels' SPIR-V build is missing");
        const ze_module_desc_t description{
            .stype = ZE_STRUCTURE_TYPE_MODULE_DESC,
            .format = ZE_MODULE_FORMAT_IL_SPIRV,
            .inputSize = program.spirv.size(),
            .pInputModule = reinterpret_cast<const std::uint8_t*>(program.spirv.data()),
            .pBuildFlags = ""};
        ze_module_handle_t handle = nullptr;
        ze_module_build_log_handle_t log = nullptr;
        const ze_result_t result = zeModuleCreate(context_.get(), entry_.device, &description, &handle, &log);
        const Owned<ze_module_build_log_handle_t, zeModuleBuildLogDestroy> owned_log(log);
        if (result != ZE_RESULT_SUCCESS) {
            throw Error(Fault::failed,
                        fmt::format("zeModuleCreate failed with {}\n{}", result_name(result), text_of(log)));
        }
        module_.reset(handle);
    }

    void launch(const std::string& name, const hal::Range& range,
                std::span<const hal::Argument> arguments) override {
        const ze_device_compute_properties_t& limits = entry_.limits;
        const auto size = within("group size", range.group_size,
                                 {limits.maxGroupSizeX, limits.maxGroupSizeY, limits.maxGroupSizeZ});
        const auto count = within("group count", range.groups,
                                  {limits.maxGroupCountX, limits.maxGroupCountY, limits.maxGroupCountZ});
        ze_kernel_handle_t kernel = kernel_named(name);
        CLGL_ZE(zeKernelSetGroupSize, kernel, size[0], size[1], size[2]);
        for (uint32_t i = 0; i < arguments.size(); ++i) {
            CLGL_ZE(zeKernelSetArgumentValue, kernel, i, arguments[i].bytes, arguments[i].value);
        }
        const ze_group_count_t groups{count[0], count[1], count[2]};
        CLGL_ZE(zeCommandListAppendLaunchKernel, list_.get(), kernel, &groups, nullptr, 0, nullptr);
        keep_order();
    }

    void wait() override {
        run_list();
        retired_.clear();
    }

private:
    /// Staying within the device's limits is the caller's duty: a driver need not check them.
    static std::array<uint32_t, 3> within(const char* what, std::array<size_t, 3> wanted,
                                          std::array<uint32_t, 3> limit) {
        for (size_t i = 0; i < limit.size(); ++i) {
            if (wanted[i] > limit[i]) {
                throw Error(Fault::failed, fmt::format("a {} of {} in dimension {} exceeds the device's {}",
                                                       what, wanted[i], i, limit[i]));
            }
            limit[i] = static_cast<uint32_t>(wanted[i]);
        }
        return limit;
    }

    /// Commands in a list may overlap unless a barrier separates them.
    void keep_order() { CLGL_ZE(zeCommandListAppendBarrier, list_.get(), nullptr, 0, nullptr); }

    void run_list() {
        ze_command_list_handle_t list = list_.get();
        CLGL_ZE(zeCommandListClose, list);
        CLGL_ZE(zeCommandQueueExecuteCommandLists, queue_.get(), 1, &list, nullptr);
        CLGL_ZE(zeCommandQueueSynchronize, queue_.get(), std::numeric_limits<std::uint64_t>::max());
        CLGL_ZE(zeCommandListReset, list);
    }

    void free_after_wait(void* memory) { retired_.emplace_back(memory, MemoryFreer{context_.get()}); }

    /// Host memory that the device can reach, as it need not reach malloc's. It lasts until the next wait.
    hal::Buffer stage(size_t bytes) {
        const ze_host_mem_alloc_desc_t description{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
        hal::Buffer buffer;
        CLGL_ZE(zeMemAllocHost, context_.get(), &description, bytes, 0, &buffer.handle);
        free_after_wait(buffer.handle);
        return buffer;
    }

    ze_kernel_handle_t kernel_named(const std::string& name) {
        auto& kernel = kernels_[name];
        if (!kernel) {
            const ze_kernel_desc_t description{.stype = ZE_STRUCTURE_TYPE_KERNEL_DESC,
                                               .pKernelName = name.c_str()};
            ze_kernel_handle_t handle = nullptr;
            CLGL_ZE(zeKernelCreate, module_.get(), &description, &handle);
            kernel.reset(handle);
        }
        return kernel.get();
    }

    // Destroyed from the bottom up, so that each object goes before those it refers to.
    DeviceEntry entry_;
    Tracer tracer_;
    Owned<ze_context_handle_t, zeContextDestroy> context_;
    std::vector<Memory> retired_;
    Owned<ze_module_handle_t, zeModuleDestroy> module_;
    std::map<std::string, Owned<ze_kernel_handle_t, zeKernelDestroy>> kernels_;
    Owned<ze_command_queue_handle_t, zeCommandQueueDestroy> queue_;
    Owned<ze_command_list_handle_t, zeCommandListDestroy> list_;
};

std::unique_ptr<hal::Device> open(const hal::Options& options) {
    return std::make_unique<LevelZeroDevice>(options);
}

std::vector<hal::DeviceInfo> list() {
    std::vector<hal::DeviceInfo> devices;
    for (const DeviceEntry& entry : list_devices()) devices.push_back(entry.info);
    return devices;
}

}  // namespace
}  // namespace clgl::ze

const clgl::hal::Backend* clgl_hal_v1() {
    static const clgl::hal::Backend backend{clgl::ze::open, clgl::ze::list};
    return &backend;
}
