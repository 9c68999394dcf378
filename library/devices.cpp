// Asks each OpenCL device what it can do with the current GL context.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clgl/devices.hpp>

#include "cl_devices.hpp"
#include "cl_errors.hpp"
#include "interop.hpp"
#include "sharing_layer_ext.hpp"

namespace clgl {
namespace {

/// cl_khr_gl_event requires sharing, so it gives away drivers that share without saying so.
bool advertises_sharing(std::string_view extensions) {
    return lists_extension(extensions, "cl_khr_gl_sharing") || lists_extension(extensions, "cl_khr_gl_event");
}

bool has_gl_uuid(const Gl& gl, const cl::Device& device) {
    const auto gl_uuid = gl.device_uuid();
    if (!gl_uuid || !has_extension(device, "cl_khr_device_uuid")) return false;
    DeviceUuid uuid{};
    device.getInfo(CL_DEVICE_UUID_KHR, &uuid);
    return uuid == *gl_uuid && uuid != DeviceUuid{};
}

/// Fills in `sharing`, `refusal` and `current`.
void ask_about_gl_context(const Gl& gl, const cl::Platform& platform, DeviceInfo& info) {
    // The loader's own export may belong to another platform, so look the function up.
    const auto query = reinterpret_cast<decltype(&clGetGLContextInfoKHR)>(
        clGetExtensionFunctionAddressForPlatform(platform(), "clGetGLContextInfoKHR"));
    if (query == nullptr) {
        info.reason = Reason::query_refused;
        info.refusal = "the driver lists GL sharing, but has no clGetGLContextInfoKHR";
        return;
    }
    const auto properties = sharing_properties(gl.binding(), platform());
    cl_int result = CL_SUCCESS;
    const auto names_device = [&](cl_gl_context_info name, std::size_t most) {
        std::vector<cl_device_id> devices(most);  // "No device" is a success that writes nothing.
        result = query(properties.data(), name, most * sizeof(cl_device_id), devices.data(), nullptr);
        return result == CL_SUCCESS && std::ranges::find(devices, info.id) != devices.end();
    };
    info.current = names_device(CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, 1);
    if (!info.current && !names_device(CL_DEVICES_FOR_GL_CONTEXT_KHR, 64)) {
        info.reason = result != CL_SUCCESS ? Reason::query_refused : Reason::other_device;
        info.refusal = result != CL_SUCCESS
                           ? fmt::format("on {}, {}", gl.binding().name,
                                         cl_failure("clGetGLContextInfoKHR", result).what())
                           : fmt::format("the driver cannot share this device with {}", gl.renderer());
        return;
    }
    cl_bool emulated = CL_FALSE;
    if (has_sharing_layer(platform))
        query(properties.data(), query_sharing_emulated, sizeof emulated, &emulated, nullptr);
    info.sharing = emulated == CL_TRUE ? Sharing::emulated : Sharing::native;
}

}  // namespace

bool has_sharing_layer(const cl::Platform& platform) {
    return lists_extension(platform.getInfo<CL_PLATFORM_EXTENSIONS>(), sharing_layer_extension);
}

DeviceInfo describe_device(const Gl& gl, const cl::Device& device) {
    const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
    DeviceInfo info{.id = device(),
                    .name = device.getInfo<CL_DEVICE_NAME>(),
                    .platform = platform.getInfo<CL_PLATFORM_NAME>()};

    // Never ask a driver that lists nothing: some answer a sharing call by ending the process.
    std::string extensions = device.getInfo<CL_DEVICE_EXTENSIONS>();
    if (lists_extension(extensions, "cl_APPLE_gl_sharing")) {
        info.sharing = Sharing::native;  // macOS has no query. Creating the context will tell.
    } else if (advertises_sharing(extensions)) {
        ask_about_gl_context(gl, platform, info);
    } else {
        info.reason = Reason::not_listed;
        info.refusal = "the driver does not list cl_khr_gl_sharing (`clgl exec` emulates it)";
    }
    if (has_sharing_layer(platform)) device.getInfo(query_driver_extensions, &extensions);
    info.advertises_sharing = advertises_sharing(extensions);
    info.drives_gl = (info.current && info.sharing == Sharing::native) || has_gl_uuid(gl, device);
    return info;
}

std::vector<DeviceInfo> rank_devices(std::string_view platform, std::string_view device) {
    return naming_cl_errors([&] {
        const Gl gl;
        std::vector<DeviceInfo> devices;
        for (const DeviceEntry& entry : select_devices(platform, device))
            devices.push_back(describe_device(gl, entry.device));
        std::ranges::stable_sort(devices, {}, [](const DeviceInfo& info) {
            if (info.current && info.sharing == Sharing::native) return 0;
            return info.drives_gl ? 1 : 2;
        });
        return devices;
    });
}

}  // namespace clgl
