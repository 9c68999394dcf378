#include "cl_devices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cl_errors.hpp"
#include "device_match.hpp"
#include "kernel_cache.hpp"

namespace clgl {
namespace {

bool is_selected(std::string_view platform, std::string_view device, const DeviceEntry& entry) {
    std::string icd_suffix;
    if (lists_extension(entry.platform.getInfo<CL_PLATFORM_EXTENSIONS>(), "cl_khr_icd"))
        entry.platform.getInfo(CL_PLATFORM_ICD_SUFFIX_KHR, &icd_suffix);
    return selects_platform(platform, entry.platform_index, entry.platform_name, icd_suffix) &&
           selects_device(device, entry.device_index, entry.name, entry.type);
}

/// What keeps an installed driver from listing its device, where that is known.
CacheProblem why_a_device_is_missing() {
    for (cl_platform_id platform : all_platforms()) {
        if (!devices_of(platform).empty()) continue;
        CacheProblem problem = try_kernel_cache(cl::Platform(platform).getInfo<CL_PLATFORM_NAME>());
        if (!problem.cause.empty()) return problem;
    }
    return {};
}

}  // namespace

std::vector<DeviceEntry> list_devices() {
    icd::use_loader();
    std::vector<DeviceEntry> entries;
    for (int platform_index = 0; cl_platform_id platform_id : all_platforms()) {
        const cl::Platform platform(platform_id);
        for (int device_index = 0; cl_device_id id : devices_of(platform_id)) {
            const cl::Device device(id, true);
            entries.push_back({device, platform, platform_index, device_index++,
                               platform.getInfo<CL_PLATFORM_NAME>(), device.getInfo<CL_DEVICE_NAME>(),
                               device.getInfo<CL_DEVICE_TYPE>()});
        }
        ++platform_index;
    }
    return entries;
}

std::vector<DeviceEntry> select_devices(std::string_view platform, std::string_view device) {
    const std::vector<DeviceEntry> all = list_devices();
    std::vector<DeviceEntry> selected;
    std::ranges::copy_if(all, std::back_inserter(selected),
                         [&](const DeviceEntry& entry) { return is_selected(platform, device, entry); });
    const CacheProblem cache = selected.empty() ? why_a_device_is_missing() : CacheProblem{};
    if (all.empty()) {
        throw Error(Fault::unsupported,
                    !cache.cause.empty()
                        ? cache.message()
                        : "no OpenCL driver with a device was found. Install your GPU's, or PoCL for the CPU "
                          "(Debian: pocl-opencl-icd); `clgl doctor` shows where the loader looked");
    }
    if (selected.empty()) {
        std::string message = "no OpenCL device matches";
        if (!platform.empty()) message += fmt::format(" platform '{}'", platform);
        if (!device.empty()) message += fmt::format(" device '{}'", device);
        message += ". Choose one of:";
        for (const DeviceEntry& entry : all) {
            message += fmt::format("\n  --platform {} --device {}   {}: {} ({})", entry.platform_index,
                                   entry.device_index, entry.platform_name, entry.name,
                                   device_type_name(entry.type));
        }
        if (!cache.cause.empty()) message += '\n' + cache.message();
        throw Error(Fault::bad_input, message);
    }
    std::ranges::stable_sort(
        selected, {}, [](const DeviceEntry& entry) { return speed_rank(entry.type, entry.platform_name); });
    return selected;
}

bool lists_extension(std::string_view extensions, std::string_view name) {
    return fmt::format(" {} ", extensions).find(fmt::format(" {} ", name)) != std::string::npos;
}

bool has_extension(const cl::Device& device, std::string_view name) {
    return lists_extension(device.getInfo<CL_DEVICE_EXTENSIONS>(), name);
}

}  // namespace clgl
