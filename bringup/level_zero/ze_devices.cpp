#include "ze_devices.hpp"

#include <level_zero/loader/ze_loader.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <cstring>

namespace clgl::ze {
namespace {

const char* type_name(ze_device_type_t type) {
    if (type == ZE_DEVICE_TYPE_GPU) return "gpu";
    return type == ZE_DEVICE_TYPE_CPU ? "cpu" : "accelerator";
}

void describe(DeviceEntry& entry) {
    ze_api_version_t api{};
    ze_driver_properties_t driver{ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES};
    ze_device_properties_t device{ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
    CLGL_ZE(zeDriverGetApiVersion, entry.driver, &api);
    CLGL_ZE(zeDriverGetProperties, entry.driver, &driver);
    CLGL_ZE(zeDeviceGetProperties, entry.device, &device);
    CLGL_ZE(zeDeviceGetComputeProperties, entry.device, &entry.limits);
    entry.info = {.driver = fmt::format("Level Zero {}.{} driver {} (version {:#x})", ZE_MAJOR_VERSION(api),
                                        ZE_MINOR_VERSION(api), entry.driver_index, driver.driverVersion),
                  .name = device.name,
                  .type = type_name(device.type),
                  .max_buffer_bytes = device.maxMemAllocSize,
                  .max_group_size = entry.limits.maxTotalGroupSize,
                  .local_bytes = entry.limits.maxSharedLocalMemory};
}

bool selects(const hal::Options& options, const DeviceEntry& entry) {
    if (!options.platform.empty() && options.platform != std::to_string(entry.driver_index)) return false;
    const std::string& wanted = options.device;
    // One digit is an index. A longer number, such as 770, is part of a name.
    if (wanted.size() == 1 && std::isdigit(static_cast<unsigned char>(wanted[0])) != 0) {
        return wanted == std::to_string(entry.device_index);
    }
    return strcasestr((entry.info.name + '\n' + entry.info.type).c_str(), wanted.c_str()) != nullptr;
}

/// The loader carries on in silence without a layer that it cannot find.
void require_layer(const std::string& name) {
    std::size_t count = 0;
    CLGL_ZE(zelLoaderGetVersions, &count, nullptr);
    std::vector<zel_component_version_t> parts(count);
    CLGL_ZE(zelLoaderGetVersions, &count, parts.data());
    if (std::ranges::none_of(parts, [&](const auto& part) { return part.component_name == name; })) {
        throw Error(Fault::unsupported, "the Level Zero loader has no " + name + ". Install Debian's libze1");
    }
}

}  // namespace

std::vector<DeviceEntry> list_devices() {
    std::vector<DeviceEntry> entries;
    const ze_result_t started = zeInit(0);
    if (started == ZE_RESULT_SUCCESS) {
        const auto drivers =
            enumerate<ze_driver_handle_t>([](auto... list) { CLGL_ZE(zeDriverGet, list...); });
        for (int driver_index = 0; ze_driver_handle_t driver : drivers) {
            const auto devices =
                enumerate<ze_device_handle_t>([&](auto... list) { CLGL_ZE(zeDeviceGet, driver, list...); });
            for (int device_index = 0; ze_device_handle_t device : devices) {
                describe(entries.emplace_back(DeviceEntry{driver, device, driver_index, device_index++}));
            }
            ++driver_index;
        }
    }
    if (entries.empty()) {
        throw Error(
            Fault::unsupported,
            fmt::format("no Level Zero driver with a device was found (zeInit: {}). For an Intel GPU, "
                        "install intel-opencl-icd on Debian 12, or libze-intel-gpu1 on later releases, "
                        "and check that you may open /dev/dri/renderD*",
                        result_name(started)));
    }
    return entries;
}

DeviceEntry select_device(const hal::Options& options) {
    // The loader reads these in the first zeInit. Without one of the checks, validation checks nothing.
    if (options.validate) {
        for (const char* name :
             {"ZE_ENABLE_VALIDATION_LAYER", "ZE_ENABLE_PARAMETER_VALIDATION", "ZE_ENABLE_HANDLE_LIFETIME"}) {
            setenv(name, "1", 1);
        }
    }
    if (options.trace) setenv("ZE_ENABLE_TRACING_LAYER", "1", 1);
    std::vector<DeviceEntry> all = list_devices();
    // GPUs first: a laptop's neural accelerator is a Level Zero device too, but takes no SPIR-V.
    std::ranges::stable_sort(all, {}, [](const DeviceEntry& entry) { return entry.info.type != "gpu"; });
    if (options.validate) require_layer("validation layer");
    if (options.trace) require_layer("tracing layer");

    std::string choices;
    for (DeviceEntry& entry : all) {
        if (selects(options, entry)) {
            if (options.validate) entry.info.driver += ", validated";
            return entry;
        }
        choices += fmt::format("\n  --platform {} --device {}   {} ({})", entry.driver_index,
                               entry.device_index, entry.info.name, entry.info.type);
    }
    throw Error(Fault::bad_input, "no Level Zero device matches. Choose one of:" + choices);
}

}  // namespace clgl::ze
