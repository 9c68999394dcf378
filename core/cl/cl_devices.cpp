#include "cl_devices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "cl_errors.hpp"
#include "device_match.hpp"

namespace clgl {
namespace {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

bool selects(std::string_view wanted, int index, std::string_view name) {
    // One or two digits are an index. A longer number, such as 4090, is part of a name.
    const bool is_index = !wanted.empty() && wanted.size() <= 2 &&
                          wanted.find_first_not_of("0123456789") == std::string_view::npos;
    if (is_index) return std::stoi(std::string(wanted)) == index;
    return lower_case(name).find(lower_case(wanted)) != std::string::npos;
}

bool selects_device(std::string_view wanted, const DeviceEntry& entry) {
    const std::string type = lower_case(wanted);
    if (type == "cpu" || type == "gpu" || type == "accelerator") return type == device_type_name(entry.type);
    return selects(wanted, entry.device_index, entry.name);
}

bool selects_platform(std::string_view wanted, const DeviceEntry& entry) {
    // The short name is how people know some drivers: "Portable Computing Language" is POCL.
    std::string short_name;
    if (lists_extension(entry.platform.getInfo<CL_PLATFORM_EXTENSIONS>(), "cl_khr_icd")) {
        entry.platform.getInfo(CL_PLATFORM_ICD_SUFFIX_KHR, &short_name);
    }
    return selects(wanted, entry.platform_index, entry.platform_name + '\n' + short_name);
}

int speed_rank(const DeviceEntry& entry) {
    if ((entry.type & CL_DEVICE_TYPE_GPU) != 0) return 0;
    return (entry.type & CL_DEVICE_TYPE_CPU) != 0 ? 2 : 1;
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
    if (all.empty()) {
        throw Error(Fault::unsupported,
                    "no OpenCL driver with a device was found. Install your GPU's, or PoCL for the CPU "
                    "(Debian: pocl-opencl-icd); `clgl doctor` shows where the loader looked");
    }
    std::vector<DeviceEntry> selected;
    std::ranges::copy_if(all, std::back_inserter(selected), [&](const DeviceEntry& entry) {
        return selects_platform(platform, entry) && selects_device(device, entry);
    });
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
        throw Error(Fault::bad_input, message);
    }
    std::ranges::stable_sort(selected, {}, speed_rank);
    return selected;
}

std::string_view device_type_name(cl_device_type type) {
    if ((type & CL_DEVICE_TYPE_GPU) != 0) return "gpu";
    if ((type & CL_DEVICE_TYPE_CPU) != 0) return "cpu";
    return (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? "accelerator" : "other";
}

bool lists_extension(std::string_view extensions, std::string_view name) {
    return fmt::format(" {} ", extensions).find(fmt::format(" {} ", name)) != std::string::npos;
}

bool has_extension(const cl::Device& device, std::string_view name) {
    return lists_extension(device.getInfo<CL_DEVICE_EXTENSIONS>(), name);
}

}  // namespace clgl
