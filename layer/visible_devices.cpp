#include "visible_devices.hpp"

#include <atomic>
#include <optional>

#include "device_selection.hpp"
#include "hooks.hpp"
#include "log.hpp"

namespace clgl::layer {
namespace {

cl_device_type type_of(cl_device_id device) {
    return ask<cl_device_type>(driver.clGetDeviceInfo, device, CL_DEVICE_TYPE);
}

/// Nothing where the program is to see every device. Null where none matches.
std::optional<cl_device_id> choose_device() {
    const Settings& wanted = settings();
    if (!wanted.as_gpu && wanted.platform.empty() && wanted.device.empty()) return std::nullopt;
    std::vector<cl_device_id> matches;
    for (int platform_index = 0; cl_platform_id platform : all_platforms()) {
        const auto text = [&](cl_uint name) { return ask_text(driver.clGetPlatformInfo, platform, name); };
        // Another copy of the layer, further down, has chosen already.
        if (has_sharing_layer(platform)) return std::nullopt;
        if (!selects_platform(wanted.platform, platform_index++, text(CL_PLATFORM_NAME),
                              text(CL_PLATFORM_ICD_SUFFIX_KHR))) {
            continue;
        }
        for (int index = 0; cl_device_id device : devices_of(platform)) {
            const std::string name = ask_text(driver.clGetDeviceInfo, device, CL_DEVICE_NAME);
            if (selects_device(wanted.device, index++, name, type_of(device))) matches.push_back(device);
        }
    }
    if (matches.empty()) {
        warn(fmt::format(
            "no OpenCL device matches CLGL_LAYER_PLATFORM='{}' CLGL_LAYER_DEVICE='{}'; see `clgl devices`",
            wanted.platform, wanted.device));
        return nullptr;
    }
    cl_device_id best =
        std::ranges::min(matches, {}, [](cl_device_id device) { return device_type_rank(type_of(device)); });
    log(fmt::format("the program sees only {}{}", ask_text(driver.clGetDeviceInfo, best, CL_DEVICE_NAME),
                    wanted.as_gpu ? ", as a GPU" : ""));
    return best;
}

std::optional<cl_device_id> chosen_device() {
    static const std::optional<cl_device_id> chosen = choose_device();
    return chosen;
}

/// Answers for clGetPlatformIDs or clGetDeviceIDs, which count in handles.
template <typename Handle>
cl_int reply_with(Handle found, cl_int not_found, cl_uint capacity, Handle* list, cl_uint* count) {
    if (list != nullptr ? capacity == 0 : count == nullptr) return CL_INVALID_VALUE;
    if (count != nullptr) *count = found != nullptr ? 1 : 0;
    if (found == nullptr) return not_found;
    if (list != nullptr) *list = found;
    return CL_SUCCESS;
}

}  // namespace

bool devices_are_hidden() {
    return chosen_device().has_value();
}

std::vector<cl_device_id> visible_devices(cl_platform_id platform, cl_device_type type) {
    const std::optional<cl_device_id> chosen = chosen_device();
    if (!chosen) return devices_of(platform, type);
    if (*chosen == nullptr || platform_or_chosen(platform) != platform_of(*chosen)) return {};
    const cl_device_type shown = settings().as_gpu ? CL_DEVICE_TYPE_GPU : type_of(*chosen);
    if ((type & (shown | CL_DEVICE_TYPE_DEFAULT)) == 0) return {};
    return {*chosen};
}

cl_platform_id platform_or_chosen(cl_platform_id platform) {
    cl_device_id chosen = platform == nullptr ? chosen_device().value_or(nullptr) : nullptr;
    return chosen != nullptr ? platform_of(chosen) : platform;
}

void explain_missing_device(cl_device_type type) {
    static std::atomic<bool> said = false;
    if ((type & CL_DEVICE_TYPE_GPU) == 0 || said) return;
    const auto exists = [](cl_device_type wanted) {
        return std::ranges::any_of(all_platforms(), [&](cl_platform_id platform) {
            return !visible_devices(platform, wanted).empty();
        });
    };
    if (exists(CL_DEVICE_TYPE_GPU)) {
        log("this platform has no GPU, but another has; `clgl exec --device gpu` shows only that one");
    } else if (exists(CL_DEVICE_TYPE_ALL) && !said.exchange(true)) {
        warn(
            "the program asks for a GPU, and OpenCL has none; `clgl exec --as-gpu` (or CLGL_LAYER_AS_GPU=1) "
            "shows it another device as one");
    }
}

cl_int hook::clGetPlatformIDs(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
    if (!devices_are_hidden()) return driver.clGetPlatformIDs(capacity, platforms, count);
    return reply_with(platform_or_chosen(nullptr), CL_PLATFORM_NOT_FOUND_KHR, capacity, platforms, count);
}

cl_int hook::clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                            cl_device_id* devices, cl_uint* count) {
    cl_int status = CL_SUCCESS;
    if (devices_are_hidden()) {
        const std::vector<cl_device_id> visible = visible_devices(platform, type);
        status = reply_with(visible.empty() ? nullptr : visible.front(), CL_DEVICE_NOT_FOUND, capacity,
                            devices, count);
    } else {
        status = driver.clGetDeviceIDs(platform, type, capacity, devices, count);
    }
    if (status == CL_DEVICE_NOT_FOUND) explain_missing_device(type);
    return status;
}

}  // namespace clgl::layer
