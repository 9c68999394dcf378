// Asks each OpenCL device what it can do with the current GL context.
#include <fmt/core.h>

#include <algorithm>
#include <clgl/devices.hpp>

#include "cl_devices.hpp"
#include "cl_errors.hpp"
#include "icd.hpp"
#include "interop.hpp"
#include "sharing_layer_ext.hpp"

namespace clgl {
namespace {

/// Fills in `sharing`, `current`, and the reason for a refusal.
void ask_about_gl_context(const Gl& gl, DeviceInfo& info) {
    cl_platform_id platform = platform_of(info.id);
    const auto properties = session_properties(gl.binding(), info.id);
    const SharingOffer offer =
        ask_for_sharing(platform, properties.data(), gl.binding().system, gl.device_uuid());
    info.current = offer.current == info.id;
    if (icd::contains(offer.devices, info.id)) {
        cl_bool emulated = CL_FALSE;
        if (has_sharing_layer(platform)) {
            icd::driver.clGetGLContextInfoKHR(properties.data(), query_sharing_emulated, sizeof emulated,
                                              &emulated, nullptr);
        }
        info.sharing = emulated == CL_TRUE ? Sharing::emulated : Sharing::native;
    } else if (!offer.defect.empty()) {
        info.reason = Reason::known_defect;
        info.refusal = offer.defect;
    } else if (offer.status != CL_SUCCESS) {
        info.reason = Reason::query_refused;
        info.refusal = fmt::format("on {}, {}", gl.binding().name,
                                   cl_failure("clGetGLContextInfoKHR", offer.status).what());
    } else {
        info.reason = Reason::other_device;
        info.refusal = fmt::format("the driver cannot share this device with {}", gl.renderer());
    }
}

/// For drivers that neither have a UUID nor share, as ROCm with libglvnd: the vendor's only GPU.
bool is_only_gpu_of_gl_vendor(const Gl& gl, cl_device_id device) {
    if (gl.is_software() || (gl.device_uuid() && icd::driver_lists(device, "cl_khr_device_uuid")))
        return false;
    return devices_of(platform_of(device), CL_DEVICE_TYPE_GPU) == std::vector{device} &&
           same_vendor(gl.text(GL_VENDOR) + ' ' + gl.renderer(), device);
}

/// The lowest is the best.
int rank_for(const Gl& gl, const DeviceInfo& info) {
    // All CPU drivers are equally near to GL, whatever they claim, so only their speed counts.
    if (has_type(info.id, CL_DEVICE_TYPE_CPU)) return 4;
    const bool native = info.sharing == Sharing::native;
    if (same_gpu(gl.device_uuid(), info.id)) return native ? 0 : 1;
    if (info.drives_gl) return native ? 2 : 3;
    return 4;
}

}  // namespace

DeviceInfo describe_device(const Gl& gl, const cl::Device& device) {
    icd::use_loader();
    const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
    DeviceInfo info{.id = device(),
                    .name = device.getInfo<CL_DEVICE_NAME>(),
                    .platform = platform.getInfo<CL_PLATFORM_NAME>()};

    if (has_extension(device, "cl_APPLE_gl_sharing")) {
        info.sharing = Sharing::native;  // macOS has no query. Creating the context will tell.
    } else if (advertises_sharing(device())) {
        ask_about_gl_context(gl, info);
    } else {
        info.reason = Reason::not_listed;
        info.refusal = "the driver does not list cl_khr_gl_sharing (`clgl exec` emulates it)";
    }
    info.advertises_sharing = driver_advertises_sharing(device());
    info.drives_gl = same_gpu(gl.device_uuid(), device()) ||
                     (info.current && info.sharing == Sharing::native) ||
                     is_only_gpu_of_gl_vendor(gl, device());
    return info;
}

std::vector<DeviceInfo> rank_devices(std::string_view platform, std::string_view device) {
    return naming_cl_errors([&] {
        const Gl gl;
        std::vector<DeviceInfo> devices;
        for (const DeviceEntry& entry : select_devices(platform, device))
            devices.push_back(describe_device(gl, entry.device));
        std::ranges::stable_sort(devices, {}, [&](const DeviceInfo& info) { return rank_for(gl, info); });
        return devices;
    });
}

}  // namespace clgl
