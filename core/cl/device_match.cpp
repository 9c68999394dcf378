#include "device_match.hpp"

#include <array>

#include "icd.hpp"
#include "known_defects.hpp"
#include "sharing_layer_ext.hpp"

namespace clgl {
namespace {

bool lists_sharing(cl_device_id device, cl_device_info list) {
    const auto listed = icd::split_words(icd::ask_text(icd::driver.clGetDeviceInfo, device, list));
    return icd::contains(listed, "cl_khr_gl_sharing") || icd::contains(listed, "cl_khr_gl_event");
}

}  // namespace

std::vector<cl_platform_id> all_platforms() {
    cl_uint count = 0;
    if (icd::driver.clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
    std::vector<cl_platform_id> platforms(count);
    icd::check(icd::driver.clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");
    return platforms;
}

std::vector<cl_device_id> devices_of(cl_platform_id platform, cl_device_type type) {
    // A platform whose hardware is missing answers with an error.
    cl_uint count = 0;
    if (icd::driver.clGetDeviceIDs(platform, type, 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
    std::vector<cl_device_id> devices(count);
    icd::check(icd::driver.clGetDeviceIDs(platform, type, count, devices.data(), nullptr), "clGetDeviceIDs");
    return devices;
}

std::vector<cl_device_id> devices_in(cl_context context) {
    return icd::ask_list<cl_device_id>(icd::driver.clGetContextInfo, context, CL_CONTEXT_DEVICES);
}

cl_platform_id platform_of(cl_device_id device) {
    return icd::ask<cl_platform_id>(icd::driver.clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
}

bool has_type(cl_device_id device, cl_device_type type) {
    return (icd::ask<cl_device_type>(icd::driver.clGetDeviceInfo, device, CL_DEVICE_TYPE) & type) != 0;
}

bool is_nvidia(cl_device_id device) {
    return icd::ask_text(icd::driver.clGetDeviceInfo, device, CL_DEVICE_VENDOR).starts_with("NVIDIA");
}

std::vector<cl_context_properties> sharing_properties(const GlBinding& binding, cl_platform_id platform) {
    const auto with_display = [&](cl_context_properties display_key) -> std::vector<cl_context_properties> {
        return {CL_CONTEXT_PLATFORM,
                reinterpret_cast<cl_context_properties>(platform),
                CL_GL_CONTEXT_KHR,
                binding.context,
                display_key,
                binding.display,
                0};
    };
    switch (binding.system) {
        case WindowSystem::glx: return with_display(CL_GLX_DISPLAY_KHR);
        case WindowSystem::egl: return with_display(CL_EGL_DISPLAY_KHR);
        case WindowSystem::wgl: return with_display(CL_WGL_HDC_KHR);
        case WindowSystem::cgl: break;
    }
    constexpr cl_context_properties use_cgl_sharegroup_apple = 0x10000000;  // From cl_APPLE_gl_sharing.
    return {use_cgl_sharegroup_apple, binding.display, 0};
}

std::vector<cl_context_properties> session_properties(const GlBinding& binding, cl_device_id device) {
    std::vector<cl_context_properties> properties = sharing_properties(binding, platform_of(device));
    if (!known_defects(device, binding.system).empty() && has_sharing_layer(platform_of(device)))
        properties.insert(properties.end() - 1, {property_avoids_defects, 1});
    return properties;
}

bool same_gpu(const std::optional<DeviceUuid>& gl_uuid, cl_device_id device) {
    // Drivers that have no UUID to give answer with zeros.
    return gl_uuid && *gl_uuid != DeviceUuid{} && icd::driver_lists(device, "cl_khr_device_uuid") &&
           *gl_uuid == icd::ask<DeviceUuid>(icd::driver.clGetDeviceInfo, device, CL_DEVICE_UUID_KHR);
}

bool same_vendor(std::string_view gl_names, cl_device_id device) {
    constexpr std::array<std::pair<cl_uint, const char*>, 9> vendors{{{0x10DE, "NVIDIA"},
                                                                      {0x10DE, "nouveau"},
                                                                      {0x1002, "AMD"},
                                                                      {0x1002, "Radeon"},
                                                                      {0x8086, "Intel"},
                                                                      {0x13B5, "Mali"},
                                                                      {0x5143, "Adreno"},
                                                                      {0x1010, "PowerVR"},
                                                                      {0x14E4, "V3D"}}};
    const auto id = icd::ask<cl_uint>(icd::driver.clGetDeviceInfo, device, CL_DEVICE_VENDOR_ID);
    const auto named = [&](const std::string& name) { return gl_names.find(name) != std::string_view::npos; };
    return named(icd::ask_text(icd::driver.clGetDeviceInfo, device, CL_DEVICE_NAME)) ||
           std::ranges::any_of(
               vendors, [&](const auto& vendor) { return vendor.first == id && named(vendor.second); });
}

bool has_sharing_layer(cl_platform_id platform) {
    const std::string listed = icd::ask_text(icd::driver.clGetPlatformInfo, platform, CL_PLATFORM_EXTENSIONS);
    return icd::contains(icd::split_words(listed), sharing_layer_extension);
}

bool advertises_sharing(cl_device_id device) {
    return lists_sharing(device, CL_DEVICE_EXTENSIONS);
}

bool driver_advertises_sharing(cl_device_id device) {
    return lists_sharing(
        device, has_sharing_layer(platform_of(device)) ? query_driver_extensions : CL_DEVICE_EXTENSIONS);
}

SharingOffer ask_for_sharing(cl_platform_id platform, const cl_context_properties* properties,
                             WindowSystem system, const std::optional<DeviceUuid>& gl_uuid) {
    // Never ask a driver that lists nothing: some answer a sharing call by ending the process.
    std::vector<cl_device_id> candidates = devices_of(platform);
    std::erase_if(candidates, [](cl_device_id device) { return !advertises_sharing(device); });
    if (candidates.empty()) return {};
    constexpr std::array prohibitive{Defect::query_crashes, Defect::sharing_crashes, Defect::refuses_glx};
    for (const KnownDefect& known : known_defects(candidates.front(), system)) {
        // The layer would answer in the driver's place.
        if (icd::contains(prohibitive, known.defect) && !has_sharing_layer(platform))
            return {.defect = std::string(known.text)};
    }

    SharingOffer offer;
    const auto query = [&](cl_gl_context_info name, std::size_t most) {
        std::vector<cl_device_id> devices(most);  // "No device" is a success that writes nothing.
        offer.status = icd::driver.clGetGLContextInfoKHR(properties, name, most * sizeof(cl_device_id),
                                                         devices.data(), nullptr);
        if (offer.status != CL_SUCCESS) devices.clear();
        std::erase(devices, nullptr);
        return devices;
    };
    const std::vector<cl_device_id> current = query(CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, 1);
    offer.devices = query(CL_DEVICES_FOR_GL_CONTEXT_KHR, 64);
    if (current.empty()) return offer;
    offer.status = CL_SUCCESS;
    offer.current = current.front();

    const auto proven =
        std::ranges::find_if(candidates, [&](cl_device_id device) { return same_gpu(gl_uuid, device); });
    if (proven != candidates.end() && !same_gpu(gl_uuid, offer.current)) {
        std::erase(offer.devices, offer.current);
        offer.current = *proven;
    }
    if (!icd::contains(offer.devices, offer.current)) offer.devices.push_back(offer.current);
    return offer;
}

}  // namespace clgl
