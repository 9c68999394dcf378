#include "devices.hpp"

#include "gl_worker.hpp"
#include "hooks.hpp"
#include "sharing_layer_ext.hpp"

namespace clgl::layer {
namespace {

/// What draws for a GL context.
struct Renderer {
    explicit Renderer(const Gl& gl)
        : names(gl.text(GL_VENDOR) + ' ' + gl.renderer()),
          software(gl.is_software()),
          uuid(gl.device_uuid()) {}

    std::string names;
    bool software;
    std::optional<DeviceUuid> uuid;
};

std::vector<cl_platform_id> all_platforms() {
    cl_uint count = 0;
    if (driver.clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
    std::vector<cl_platform_id> platforms(count);
    check(driver.clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");
    return platforms;
}

Renderer find_renderer(const GlHandles& handles) {
    if (current_context(handles.system) == handles.context) {
        try {
            return Renderer(Gl());
        } catch (const Error&) {  // Older than OpenGL 3.3, or OpenGL ES: ask a context of our own.
        }
    }
    std::optional<Renderer> renderer;
    GlWorker(handles).call([&](const Gl& gl) { renderer.emplace(gl); });
    return renderer.value();
}

bool same_vendor(const Renderer& renderer, cl_device_id device) {
    constexpr std::array<std::pair<cl_uint, const char*>, 9> vendors{{{0x10DE, "NVIDIA"},
                                                                      {0x10DE, "nouveau"},
                                                                      {0x1002, "AMD"},
                                                                      {0x1002, "Radeon"},
                                                                      {0x8086, "Intel"},
                                                                      {0x13B5, "Mali"},
                                                                      {0x5143, "Adreno"},
                                                                      {0x1010, "PowerVR"},
                                                                      {0x14E4, "V3D"}}};
    const auto id = ask<cl_uint>(driver.clGetDeviceInfo, device, CL_DEVICE_VENDOR_ID);
    const auto named = [&](const std::string& name) {
        return renderer.names.find(name) != std::string::npos;
    };
    return named(ask_text(driver.clGetDeviceInfo, device, CL_DEVICE_NAME)) ||
           std::ranges::any_of(
               vendors, [&](const auto& vendor) { return vendor.first == id && named(vendor.second); });
}

/// The OpenCL devices of the GPU behind the GL context, on any platform, the surest first.
std::vector<cl_device_id> devices_behind(const Renderer& renderer) {
    std::vector<cl_device_id> found;
    if (renderer.software) return found;
    for (cl_platform_id platform : all_platforms()) {
        for (cl_device_id device : devices_of(platform, CL_DEVICE_TYPE_GPU)) {
            if (same_gpu(renderer.uuid, device)) {
                found.insert(found.begin(), device);
            } else if (same_vendor(renderer, device)) {
                found.push_back(device);
            }
        }
    }
    return found;
}

/// One device, or none where the GL context's own GPU belongs to another platform.
std::vector<cl_device_id> current_device(cl_platform_id platform, const Renderer& renderer) {
    std::vector<cl_device_id> candidates = devices_behind(renderer);
    if (candidates.empty()) {
        candidates = devices_of(platform, renderer.software ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU);
    }
    if (candidates.empty()) candidates = devices_of(platform);
    for (cl_device_id device : candidates) {
        if (platform_of(device) == platform) return {device};
    }
    return {};
}

}  // namespace

bool same_gpu(const std::optional<DeviceUuid>& gl_uuid, cl_device_id device) {
    return gl_uuid && driver_lists(device, "cl_khr_device_uuid") &&
           *gl_uuid == ask<DeviceUuid>(driver.clGetDeviceInfo, device, CL_DEVICE_UUID_KHR);
}

std::vector<cl_device_id> devices_of(cl_platform_id platform, cl_device_type type) {
    cl_uint count = 0;
    if (driver.clGetDeviceIDs(platform, type, 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
    std::vector<cl_device_id> devices(count);
    check(driver.clGetDeviceIDs(platform, type, count, devices.data(), nullptr), "clGetDeviceIDs");
    return devices;
}

cl_platform_id platform_of(cl_device_id device) {
    return ask<cl_platform_id>(driver.clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
}

bool has_type(cl_device_id device, cl_device_type type) {
    return (ask<cl_device_type>(driver.clGetDeviceInfo, device, CL_DEVICE_TYPE) & type) != 0;
}

bool may_share_natively(cl_device_id device) {
    return driver_lists(device, "cl_khr_gl_sharing") || driver_lists(device, "cl_khr_gl_event");
}

bool shares_natively(cl_platform_id platform, const GlProperties& properties) {
    if (std::ranges::none_of(devices_of(platform), may_share_natively)) return false;
    const PropertyList list = properties.on(platform);
    return std::ranges::any_of(
        std::array<cl_uint, 2>{CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, CL_DEVICES_FOR_GL_CONTEXT_KHR},
        [&](cl_uint name) {
            std::array<cl_device_id, 64> found{};
            return driver.clGetGLContextInfoKHR(list.data(), name, sizeof(found), found.data(), nullptr) ==
                       CL_SUCCESS &&
                   found[0] != nullptr;
        });
}

cl_int hook::clGetGLContextInfoKHR(const cl_context_properties* list, cl_gl_context_info name, size_t size,
                                   void* value, size_t* size_ret) {
    if (name != CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR && name != CL_DEVICES_FOR_GL_CONTEXT_KHR &&
        name != query_sharing_emulated) {
        return CL_INVALID_VALUE;
    }
    const GlProperties properties(list);
    const std::vector<cl_platform_id> platforms = all_platforms();
    if (platforms.empty() || (properties.platform != nullptr && !contains(platforms, properties.platform))) {
        return CL_INVALID_PLATFORM;
    }
    properties.validate();
    cl_platform_id platform = properties.platform != nullptr ? properties.platform : platforms.front();
    const bool native = shares_natively(platform, properties);
    const Reply reply{size, value, size_ret};
    if (name == query_sharing_emulated) return reply.value<cl_bool>(native ? CL_FALSE : CL_TRUE);
    if (native)
        return driver.clGetGLContextInfoKHR(properties.on(platform).data(), name, size, value, size_ret);

    if (properties.unknown_names) refuse(CL_INVALID_VALUE, "a property is unknown");
    const Renderer renderer = find_renderer(properties.handles);
    return reply.list(name == CL_DEVICES_FOR_GL_CONTEXT_KHR ? devices_of(platform)
                                                            : current_device(platform, renderer));
}

}  // namespace clgl::layer
