#include "devices.hpp"

#include "gl_worker.hpp"
#include "hooks.hpp"
#include "known_defects.hpp"
#include "log.hpp"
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

/// The OpenCL devices of the GPU behind the GL context, on any platform, the surest first.
std::vector<cl_device_id> devices_behind(const Renderer& renderer) {
    std::vector<cl_device_id> found;
    if (renderer.software) return found;
    for (cl_platform_id platform : all_platforms()) {
        for (cl_device_id device : devices_of(platform, CL_DEVICE_TYPE_GPU)) {
            if (same_gpu(renderer.uuid, device)) {
                found.insert(found.begin(), device);
            } else if (same_vendor(renderer.names, device)) {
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

SharingOffer native_offer(cl_platform_id platform, const GlProperties& properties) {
    const std::vector<cl_device_id> visible = visible_devices(platform);
    if (settings().emulate || std::ranges::none_of(visible, advertises_sharing)) return {};
    const WindowSystem system = properties.handles.system;
    const std::vector<KnownDefect> defects = known_defects(visible.front(), system);
    if (!defects.empty() && !properties.avoids_defects) {
        log(fmt::format("the driver is not asked to share: {}", defects.front().text));
        return {};
    }
    std::optional<DeviceUuid> gpu;
    if (devices_of(platform).size() > 1) gpu = find_renderer(properties.handles).uuid;
    SharingOffer offer = ask_for_sharing(platform, properties.on(platform).data(), system, gpu);
    if (!offer.defect.empty()) log("the driver is not asked to share: " + offer.defect);
    std::erase_if(offer.devices, [&](cl_device_id device) { return !contains(visible, device); });
    if (devices_are_hidden()) offer.current = visible.front();
    return offer;
}

cl_int hook::clGetGLContextInfoKHR(const cl_context_properties* list, cl_gl_context_info name, size_t size,
                                   void* value, size_t* size_ret) {
    if (name != CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR && name != CL_DEVICES_FOR_GL_CONTEXT_KHR &&
        name != query_sharing_emulated) {
        refuse(CL_INVALID_VALUE,
               "the query must be CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR or CL_DEVICES_FOR_GL_CONTEXT_KHR");
    }
    const GlProperties properties(list);
    const std::vector<cl_platform_id> platforms = all_platforms();
    cl_platform_id platform = platform_or_chosen(properties.platform);
    if (platform == nullptr && !platforms.empty()) platform = platforms.front();
    if (!contains(platforms, platform)) refuse(CL_INVALID_PLATFORM, "CL_CONTEXT_PLATFORM names no platform");
    properties.validate();
    const SharingOffer native = native_offer(platform, properties);
    const Reply reply{size, value, size_ret};
    if (name == query_sharing_emulated)
        return reply.value<cl_bool>(native.devices.empty() ? CL_TRUE : CL_FALSE);
    if (!native.devices.empty()) {
        if (name == CL_DEVICES_FOR_GL_CONTEXT_KHR) return require_room(reply.list(native.devices));
        return require_room(
            reply.bytes(&native.current, native.current != nullptr ? sizeof(cl_device_id) : 0));
    }

    if (properties.unknown_name != 0)
        refuse(CL_INVALID_VALUE, fmt::format("the property {:#x} is unknown", properties.unknown_name));
    const Renderer renderer = find_renderer(properties.handles);
    const bool all = name == CL_DEVICES_FOR_GL_CONTEXT_KHR || devices_are_hidden();
    return require_room(reply.list(all ? visible_devices(platform) : current_device(platform, renderer)));
}

}  // namespace clgl::layer
