// What platforms and devices say of themselves. PoCL's devices play the GPUs of a stack, one each.
#include <array>
#include <bit>

#include "fault_layer.hpp"
#include "sharing_layer_ext.hpp"

namespace clgl::fault {
namespace {

std::vector<cl_device_id> real_devices(cl_platform_id platform) {
    std::vector<cl_device_id> devices(16);
    driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), nullptr);
    std::erase(devices, nullptr);
    return devices;
}

cl_platform_id pocl() {
    std::array<cl_platform_id, 16> platforms{};
    cl_uint count = 0;
    driver.clGetPlatformIDs(platforms.size(), platforms.data(), &count);
    return *std::find_if(platforms.begin(), platforms.begin() + count, [](cl_platform_id platform) {
        return ask_text(driver.clGetPlatformInfo, platform, CL_PLATFORM_NAME).starts_with("Portable");
    });
}

/// The first GPU of the same driver lends its address as the handle.
cl_platform_id made_up_platform(const Gpu& gpu) {
    const auto first = std::ranges::find(profile().gpus, gpu.driver.vendor_id,
                                         [](const Gpu& other) { return other.driver.vendor_id; });
    return std::bit_cast<cl_platform_id>(&*first);
}

const Gpu* gpu_behind(cl_platform_id platform) {
    for (const Gpu& gpu : profile().gpus) {
        if (platform == nullptr || made_up_platform(gpu) == platform) return &gpu;
    }
    return nullptr;
}

template <typename Handle>
cl_int list_handles(const std::vector<Handle>& found, cl_uint capacity, Handle* handles, cl_uint* count) {
    if (count != nullptr) *count = found.size();
    if (handles != nullptr) std::copy_n(found.begin(), std::min<size_t>(capacity, found.size()), handles);
    return found.empty() ? CL_DEVICE_NOT_FOUND : CL_SUCCESS;
}

cl_int get_platform_ids(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
    if (profile().gpus.empty()) return driver.clGetPlatformIDs(capacity, platforms, count);
    std::vector<cl_platform_id> found;
    for (const Gpu& gpu : profile().gpus) {
        if (!contains(found, made_up_platform(gpu))) found.push_back(made_up_platform(gpu));
    }
    return list_handles(found, capacity, platforms, count);
}

bool plays_gpu(const Faults& faults) {
    return faults.has("gpu") || faults.has("discrete");
}

cl_int get_device_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity, cl_device_id* devices,
                      cl_uint* count) {
    if (profile().gpus.empty() && !plays_gpu(profile().faults))
        return driver.clGetDeviceIDs(platform, type, capacity, devices, count);
    if ((type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT)) == 0)
        return list_handles<cl_device_id>({}, capacity, devices, count);
    return list_handles(devices_on(platform), capacity, devices, count);
}

/// Answers both forms of both extension queries.
template <typename Query, typename Handle>
cl_int list_extensions(Query query, Handle handle, cl_uint name, const Gpu* gpu, Reply reply) {
    const Faults& faults = gpu != nullptr ? gpu->faults : profile().faults;
    const bool of_device = std::is_same_v<Handle, cl_device_id>;
    auto names =
        split_words(ask_text(query, handle, of_device ? CL_DEVICE_EXTENSIONS : CL_PLATFORM_EXTENSIONS));
    std::erase_if(names, [&](const std::string& extension) {
        return extension == sharing_layer_extension ||
               (faults.has("no-sharing") && extension.starts_with("cl_khr_gl_")) ||
               (faults.has("no-gl-event") && extension == "cl_khr_gl_event");
    });
    if (gpu != nullptr && !faults.has("no-uuid")) names.emplace_back("cl_khr_device_uuid");

    std::string text;
    std::vector<cl_name_version> entries;
    for (const std::string& extension : names) {
        text += extension + ' ';
        entries.push_back({CL_MAKE_VERSION(1, 0, 0), {}});
        extension.copy(entries.back().name, sizeof entries.back().name - 1);
    }
    return name == CL_PLATFORM_EXTENSIONS || name == CL_DEVICE_EXTENSIONS ? reply.text(text)
                                                                          : reply.list(entries);
}

cl_int get_platform_info(cl_platform_id platform, cl_uint name, size_t size, void* value, size_t* size_ret) {
    const Reply reply{size, value, size_ret};
    const Gpu* gpu = gpu_behind(platform);
    platform = real_platform(platform);
    if (name == CL_PLATFORM_EXTENSIONS || name == CL_PLATFORM_EXTENSIONS_WITH_VERSION)
        return list_extensions(driver.clGetPlatformInfo, platform, name, gpu, reply);
    if (gpu != nullptr && name == CL_PLATFORM_NAME) return reply.text(gpu->driver.platform);
    if (gpu != nullptr && name == CL_PLATFORM_VERSION) return reply.text("OpenCL 3.0 ");
    if (gpu != nullptr && name == CL_PLATFORM_ICD_SUFFIX_KHR) return reply.text(gpu->driver.gl_vendor);
    return driver.clGetPlatformInfo(platform, name, size, value, size_ret);
}

cl_int get_device_info(cl_device_id device, cl_uint name, size_t size, void* value, size_t* size_ret) {
    const Reply reply{size, value, size_ret};
    const Gpu* gpu = gpu_of(device);
    const Faults& faults = faults_of(device);
    if (gives_layer_away(name)) return CL_INVALID_VALUE;
    if (name == CL_DEVICE_EXTENSIONS || name == CL_DEVICE_EXTENSIONS_WITH_VERSION)
        return list_extensions(driver.clGetDeviceInfo, device, name, gpu, reply);
    if (name == CL_DEVICE_TYPE && plays_gpu(faults)) return reply.value<cl_device_type>(CL_DEVICE_TYPE_GPU);
    if (name == CL_DEVICE_HOST_UNIFIED_MEMORY && faults.has("discrete"))
        return reply.value<cl_bool>(CL_FALSE);
    if (gpu != nullptr) {
        switch (name) {
            case CL_DEVICE_NAME: return reply.text(gpu->name);
            case CL_DEVICE_PLATFORM: return reply.list(std::vector{made_up_platform(*gpu)});
            case CL_DEVICE_UUID_KHR: return reply.list(std::vector(CL_UUID_SIZE_KHR, uuid_byte(*gpu)));
            case CL_DEVICE_VENDOR_ID: return reply.value(gpu->driver.vendor_id);
            case CL_DRIVER_VERSION: return reply.text(gpu->driver.version);
            default: break;
        }
    }
    return driver.clGetDeviceInfo(device, name, size, value, size_ret);
}

cl_int get_context_info(cl_context context, cl_uint name, size_t size, void* value, size_t* size_ret) {
    return gives_layer_away(name) ? CL_INVALID_VALUE
                                  : driver.clGetContextInfo(context, name, size, value, size_ret);
}

}  // namespace

const Gpu* gpu_of(cl_device_id device) {
    if (profile().gpus.empty()) return nullptr;
    const std::vector<cl_device_id> devices = real_devices(pocl());
    return &profile().gpus.at(std::ranges::find(devices, device) - devices.begin());
}

const Faults& faults_of(cl_device_id device) {
    const Gpu* gpu = gpu_of(device);
    return gpu != nullptr ? gpu->faults : profile().faults;
}

const Faults& faults_of(cl_context context) {
    if (profile().gpus.empty()) return profile().faults;
    return faults_of(ask_list<cl_device_id>(driver.clGetContextInfo, context, CL_CONTEXT_DEVICES).at(0));
}

const Faults& faults_of(cl_command_queue queue) {
    if (profile().gpus.empty()) return profile().faults;
    return faults_of(ask<cl_device_id>(driver.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE));
}

std::vector<cl_device_id> devices_on(cl_platform_id platform) {
    std::vector<cl_device_id> devices = real_devices(real_platform(platform));
    if (const Gpu* first = gpu_behind(platform)) {
        std::erase_if(devices, [&](cl_device_id device) {
            return made_up_platform(*gpu_of(device)) != made_up_platform(*first);
        });
    }
    return devices;
}

cl_platform_id real_platform(cl_platform_id platform) {
    return gpu_behind(platform) != nullptr ? pocl() : platform;
}

bool gives_layer_away(cl_uint name) {
    return name == query_sharing_emulated || name == query_driver_extensions || name == query_bytes_copied;
}

void hook_devices(cl_icd_dispatch& hooks) {
    hooks.clGetPlatformIDs = get_platform_ids;
    hooks.clGetPlatformInfo = get_platform_info;
    hooks.clGetDeviceIDs = get_device_ids;
    hooks.clGetDeviceInfo = get_device_info;
    hooks.clGetContextInfo = get_context_info;
}

}  // namespace clgl::fault
