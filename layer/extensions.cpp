// Adds the sharing extensions to what the driver lists, and hands out their functions.
#include <string_view>

#include "hooks.hpp"
#include "settings.hpp"
#include "sharing_layer_ext.hpp"
#include "user_events.hpp"
#include "visible_devices.hpp"

namespace clgl::layer {
namespace {

using Names = std::vector<const char*>;

/// A driver that has sharing of its own may be given the context, so nothing more can be promised for it.
Names added_extensions(cl_device_id device) {
    const auto listed = split_words(ask_text(driver.clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS));
    if (!settings().emulate) {
        if (contains(listed, "cl_khr_gl_sharing")) return {};
        if (contains(listed, "cl_khr_gl_event")) return {"cl_khr_gl_sharing"};
    }
    Names added{"cl_khr_gl_sharing", "cl_khr_gl_event"};
    if (contains(listed, "cl_khr_depth_images")) added.push_back("cl_khr_gl_depth_images");
    return added;
}

template <typename Query, typename Handle>
cl_int extend_list(Query query, Handle handle, cl_uint name, const Names& added, Reply reply) {
    size_t size = 0;
    if (const cl_int status = query(handle, name, 0, nullptr, &size); status != CL_SUCCESS) return status;
    if (name == CL_PLATFORM_EXTENSIONS || name == CL_DEVICE_EXTENSIONS) {
        std::string text = ask_text(query, handle, name);
        const auto listed = split_words(text);
        for (const char* extension : added) {
            if (contains(listed, extension)) continue;
            if (!text.empty() && !text.ends_with(' ')) text += ' ';
            text += extension;
        }
        return reply.text(text);
    }
    auto entries = ask_list<cl_name_version>(query, handle, name);
    for (const std::string_view extension : added) {
        if (std::ranges::any_of(entries, [&](const auto& entry) { return extension == entry.name; }))
            continue;
        entries.push_back({CL_MAKE_VERSION(1, 0, 0), {}});
        extension.copy(entries.back().name, extension.size());
    }
    return reply.list(entries);
}

void* sharing_function(const char* wanted) {
    if (wanted == nullptr) return nullptr;
#define CLGL_MATCH(name, count) {#name, reinterpret_cast<void*>(hook_table().name)},
    const std::initializer_list<std::pair<std::string_view, void*>> functions{
        CLGL_SHARING_FUNCTIONS(CLGL_MATCH)};
    for (const auto& [name, function] : functions) {
        if (name == wanted) return function;
    }
    return nullptr;
}

void* driver_function(void* function, const char* name) {
    if (function != nullptr && std::string_view(name).starts_with("clEnqueue")) commands_may_be_unseen = true;
    return function;
}

}  // namespace

cl_int hook::clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void* value,
                               size_t* size_ret) {
    platform = platform_or_chosen(platform);
    if (name != CL_PLATFORM_EXTENSIONS && name != CL_PLATFORM_EXTENSIONS_WITH_VERSION) {
        return driver.clGetPlatformInfo(platform, name, size, value, size_ret);
    }
    return extend_list(driver.clGetPlatformInfo, platform, name,
                       {"cl_khr_gl_sharing", sharing_layer_extension}, {size, value, size_ret});
}

cl_int hook::clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                             size_t* size_ret) {
    if (name == CL_DEVICE_EXTENSIONS || name == CL_DEVICE_EXTENSIONS_WITH_VERSION) {
        return extend_list(driver.clGetDeviceInfo, device, name, added_extensions(device),
                           {size, value, size_ret});
    }
    if (name == query_driver_extensions) name = CL_DEVICE_EXTENSIONS;
    const cl_int status = driver.clGetDeviceInfo(device, name, size, value, size_ret);
    if (status != CL_SUCCESS || name != CL_DEVICE_TYPE || !settings().as_gpu) return status;
    return Reply{size, value, size_ret}.value<cl_device_type>(CL_DEVICE_TYPE_GPU);
}

void* hook::clGetExtensionFunctionAddress(const char* name) {
    void* ours = sharing_function(name);
    return ours != nullptr ? ours : driver_function(driver.clGetExtensionFunctionAddress(name), name);
}

void* hook::clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
    void* ours = sharing_function(name);
    return ours != nullptr
               ? ours
               : driver_function(driver.clGetExtensionFunctionAddressForPlatform(platform, name), name);
}

}  // namespace clgl::layer
