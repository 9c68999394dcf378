// A Level Zero driver that really executes, for ZE_ENABLE_ALT_DRIVERS. It runs the kernels' host build or,
// with CLGL_TEST_DRIVER=opencl, hands the application's SPIR-V to the default OpenCL device.
//
// It is as awkward as the specification allows: queue group 0 only copies, groups are small, device
// memory cannot be read by the host, nothing runs before a synchronisation, and commands that no barrier
// separates run backwards. It reports each breach of the rules on stderr.
#include <level_zero/ze_ddi.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <functional>
#include <map>
#include <stdexcept>
#include <utility>

#include "backends.hpp"

namespace {

namespace hal = clgl::hal;
using std::size_t, std::uint32_t;

constexpr uint32_t compute_group = 1;
constexpr uint32_t group_limit = 128;

struct Allocation {
    size_t bytes;
    hal::Buffer buffer;  ///< Null for host memory.
};

struct Kernel {
    std::string name;
    hal::Range range;
    std::map<uint32_t, std::pair<size_t, std::string>> arguments;  ///< The size, and the value unless local.
};

/// There is one object of each kind, kernels and memory aside.
struct State {
    std::unique_ptr<hal::Device> device;
    std::map<const char*, Allocation> allocations;
    std::string spirv;
    std::vector<std::vector<std::function<void()>>> batches{1};  ///< The list, split at its barriers.
    int queues = 0, lists = 0, kernels = 0;
    bool closed = false, running = false;
} state;

void require(bool condition, const char* breach) {
    if (!condition) throw std::runtime_error(breach);
}

/// Makes a table entry of a lambda that throws.
template <typename Body>
auto entry(Body /*body*/) {
    return [](auto... arguments) -> ze_result_t {
        try {
            Body{}(arguments...);
            return ZE_RESULT_SUCCESS;
        } catch (const std::exception& breach) {
            std::fprintf(stderr, "test driver: %s\n", breach.what());
            return ZE_RESULT_ERROR_INVALID_ARGUMENT;
        }
    };
}

template <typename Handle>
void give(Handle* handle, void* object = &state) {
    if (handle != nullptr) *handle = static_cast<Handle>(object);
}

Kernel& kernel_of(ze_kernel_handle_t handle) {
    return *reinterpret_cast<Kernel*>(handle);
}

void* allocate(size_t bytes, bool on_device) {
    void* address = mmap(nullptr, bytes, on_device ? PROT_NONE : PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    state.allocations[static_cast<char*>(address)] = {
        bytes, on_device ? state.device->allocate(bytes) : hal::Buffer{}};
    return address;
}

/// The buffer that holds these bytes, and their offset in it.
std::pair<hal::Buffer, size_t> locate(const void* pointer, size_t bytes) {
    const char* address = static_cast<const char*>(pointer);
    auto found = state.allocations.upper_bound(address);
    require(found != state.allocations.begin(), "memory that the device cannot reach");
    const size_t offset = address - (--found)->first;
    require(offset + bytes <= found->second.bytes, "memory that the device cannot reach");
    return {found->second.buffer, offset};
}

void append(std::function<void()> command) {
    require(!state.closed, "appended to a closed list");
    state.batches.back().push_back(std::move(command));
}

void copy(void* to, const void* from, size_t bytes) {
    const auto [target, to_offset] = locate(to, bytes);
    const auto [source, from_offset] = locate(from, bytes);
    if (source.handle == nullptr) {
        state.device->write(target, to_offset, {static_cast<const std::byte*>(from), bytes});
    } else if (target.handle == nullptr) {
        state.device->read(source, from_offset, {static_cast<std::byte*>(to), bytes});
    } else {
        state.device->copy(source, from_offset, target, to_offset, bytes);
    }
}

void launch(const Kernel& kernel) {
    using Kind = hal::Argument::Kind;
    std::vector<hal::Argument> arguments;
    for (const auto& [index, argument] : kernel.arguments) {
        const auto& [bytes, value] = argument;
        require(index == arguments.size(), "an argument was not set");
        if (value.size() == sizeof(void*)) {  // The ladder has no 64-bit scalars.
            const char* address = nullptr;
            std::memcpy(&address, value.data(), sizeof address);
            arguments.push_back({Kind::buffer, bytes, &state.allocations.at(address).buffer.handle});
        } else {
            arguments.push_back(value.empty() ? hal::Argument{Kind::local, bytes, nullptr}
                                              : hal::Argument{Kind::scalar, bytes, value.data()});
        }
    }
    state.device->launch(kernel.name, kernel.range, arguments);
}

std::string executor() {
    const char* api = std::getenv("CLGL_TEST_DRIVER");
    return api != nullptr ? api : "host";
}

void fill_in(ze_global_dditable_t& table) {
    table.pfnInit = entry([](auto) {});
}

void fill_in(ze_driver_dditable_t& table) {
    table.pfnGet = entry([](uint32_t* count, auto* drivers) {
        *count = 1;
        give(drivers);
    });
    table.pfnGetApiVersion = entry([](auto, auto* version) { *version = ZE_API_VERSION_1_4; });
    table.pfnGetProperties = entry([](auto, auto* properties) { properties->driverVersion = 1; });
}

void fill_in(ze_device_dditable_t& table) {
    table.pfnGet = entry([](auto, uint32_t* count, auto* devices) {
        *count = 1;
        give(devices);
    });
    table.pfnGetProperties = entry([](auto, ze_device_properties_t* properties) {
        require(properties->stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES, "no stype");
        properties->type = ZE_DEVICE_TYPE_CPU;
        properties->maxMemAllocSize = size_t{1} << 28U;
        std::snprintf(properties->name, sizeof properties->name, "clgl test device");
    });
    table.pfnGetComputeProperties = entry([](auto, ze_device_compute_properties_t* limits) {
        require(limits->stype == ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES, "no stype");
        *limits = {limits->stype, nullptr, group_limit, group_limit, group_limit, 1,
                   ~0U,           65535,   65535,       16384};
    });
    table.pfnGetCommandQueueGroupProperties = entry([](auto, uint32_t* count, auto* groups) {
        *count = 2;
        if (groups == nullptr) return;
        require(groups[1].stype == ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES, "no stype");
        groups[0].flags = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY;
        groups[compute_group].flags = groups[0].flags | ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE;
    });
}

void fill_in(ze_context_dditable_t& table) {
    table.pfnCreate = entry([](auto, auto, auto* context) {
        state.device = clgl::bringup::backend_for_api(executor()).open({});
        give(context);
    });
    table.pfnDestroy = entry([](auto) {
        require(state.queues + state.lists == 0 && state.spirv.empty() && state.allocations.empty(),
                "the context was destroyed before its objects");
        state.device.reset();
    });
}

void fill_in(ze_command_queue_dditable_t& table) {
    table.pfnCreate = entry([](auto, auto, const ze_command_queue_desc_t* description, auto* queue) {
        require(description->ordinal == compute_group && description->index == 0, "not the compute queue");
        ++state.queues;
        give(queue);
    });
    table.pfnExecuteCommandLists = entry([](auto...) {
        require(state.closed && !state.running, "executed a list that is open or running");
        state.running = true;
    });
    table.pfnSynchronize = entry([](auto...) {
        if (!std::exchange(state.running, false)) return;
        for (const auto& batch : state.batches) {
            std::for_each(batch.rbegin(), batch.rend(), [](const auto& command) { command(); });
        }
        state.device->wait();
    });
    table.pfnDestroy = entry([](auto) {
        require(!state.running, "a busy queue was destroyed");
        --state.queues;
    });
}

void fill_in(ze_command_list_dditable_t& table) {
    table.pfnCreate = entry([](auto, auto, const ze_command_list_desc_t* description, auto* list) {
        require(description->commandQueueGroupOrdinal == compute_group, "not a list for the compute queue");
        ++state.lists;
        give(list);
    });
    table.pfnAppendBarrier = entry([](auto...) { state.batches.emplace_back(); });
    table.pfnAppendMemoryCopy = entry([](auto, void* to, const void* from, size_t bytes, auto...) {
        append([=] { copy(to, from, bytes); });
    });
    table.pfnAppendMemoryFill =
        entry([](auto, void* to, const void* pattern, size_t pattern_bytes, size_t bytes, auto...) {
            require(pattern_bytes == 4, "an unsupported pattern size");
            append([=] {
                const auto [target, offset] = locate(to, bytes);
                state.device->fill(target, offset, bytes, *static_cast<const uint32_t*>(pattern));
            });
        });
    table.pfnAppendLaunchKernel =
        entry([](auto, ze_kernel_handle_t handle, const ze_group_count_t* groups, auto...) {
            Kernel kernel = kernel_of(handle);
            kernel.range.groups = {groups->groupCountX, groups->groupCountY, groups->groupCountZ};
            append([kernel] { launch(kernel); });
        });
    table.pfnClose = entry([](auto) { state.closed = true; });
    table.pfnReset = entry([](auto) {
        require(!state.running, "a running list was reset");
        state.batches.assign(1, {});
        state.closed = false;
    });
    table.pfnDestroy = entry([](auto) {
        require(!state.running, "a running list was destroyed");
        --state.lists;
    });
}

void fill_in(ze_mem_dditable_t& table) {
    table.pfnAllocDevice =
        entry([](auto, auto, size_t bytes, auto, auto, void** out) { *out = allocate(bytes, true); });
    table.pfnAllocHost =
        entry([](auto, auto, size_t bytes, auto, void** out) { *out = allocate(bytes, false); });
    table.pfnFree = entry([](auto, void* address) {
        const auto node = state.allocations.extract(static_cast<char*>(address));
        require(!node.empty() && !state.running, "freed memory that is unknown or in use");
        if (node.mapped().buffer.handle != nullptr) state.device->free(node.mapped().buffer);
        munmap(address, node.mapped().bytes);
    });
}

void fill_in(ze_module_dditable_t& table) {
    table.pfnCreate = entry([](auto, auto, const ze_module_desc_t* description, auto* handle, auto) {
        state.spirv.assign(reinterpret_cast<const char*>(description->pInputModule), description->inputSize);
        require(
            description->format == ZE_MODULE_FORMAT_IL_SPIRV && state.spirv.starts_with("\x03\x02\x23\x07"),
            "not SPIR-V");
        state.device->load(
            {.spirv = state.spirv, .host_library = clgl::bringup::ladder_program().host_library});
        give(handle);
    });
    table.pfnDestroy = entry([](auto) {
        require(state.kernels == 0, "the module was destroyed before its kernels");
        state.spirv.clear();
    });
}

void fill_in(ze_kernel_dditable_t& table) {
    table.pfnCreate = entry([](auto, const ze_kernel_desc_t* description, auto* kernel) {
        const std::string name = description->pKernelName;
        require(state.spirv.find(name + '\0') != std::string::npos, "the module has no such kernel");
        ++state.kernels;
        give(kernel, new Kernel{name});
    });
    table.pfnSetGroupSize = entry([](ze_kernel_handle_t kernel, uint32_t x, uint32_t y, uint32_t z) {
        require(x * y * z <= group_limit, "the group is too large");
        kernel_of(kernel).range.group_size = {x, y, z};
    });
    table.pfnSetArgumentValue =
        entry([](ze_kernel_handle_t kernel, uint32_t index, size_t bytes, const void* value) {
            kernel_of(kernel).arguments[index] = {
                bytes, value != nullptr ? std::string(static_cast<const char*>(value), bytes) : ""};
        });
    table.pfnDestroy = entry([](ze_kernel_handle_t kernel) {
        delete &kernel_of(kernel);
        --state.kernels;
    });
}

}  // namespace

#define TABLE(Name, name)                                                                         \
    ze_result_t zeGet##Name##ProcAddrTable(ze_api_version_t, ze_##name##_dditable_t* pDdiTable) { \
        *pDdiTable = {};                                                                          \
        fill_in(*pDdiTable);                                                                      \
        return ZE_RESULT_SUCCESS;                                                                 \
    }

TABLE(Global, global)
TABLE(Driver, driver)
TABLE(Device, device)
TABLE(Context, context)
TABLE(CommandQueue, command_queue)
TABLE(CommandList, command_list)
TABLE(Mem, mem)
TABLE(Module, module)
TABLE(Kernel, kernel)
