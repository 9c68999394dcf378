// The GL half of a stack, for LD_PRELOAD: Mesa's software renderer answers as each of the stack's GPUs.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <dlfcn.h>

#include <algorithm>
#include <atomic>
#include <clgl/export.hpp>
#include <cstring>

#include "profile.hpp"

namespace clgl::fault {
namespace {

using Function = void (*)();

/// That of the EGL display that was last opened, since the programs use one at a time.
std::atomic<const Gpu*> opened = nullptr;

const Gpu& gpu_in_use() {
    return opened != nullptr ? *opened : profile().gpus.back();
}

template <typename Pointer>
Pointer from_mesa(const char* name) {
    const auto find = reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(RTLD_NEXT, "eglGetProcAddress"));
    return reinterpret_cast<Pointer>(find(name));
}

const GLubyte* get_string(GLenum name) {
    if (name == GL_RENDERER) return reinterpret_cast<const GLubyte*>(gpu_in_use().name);
    if (name == GL_VENDOR) return reinterpret_cast<const GLubyte*>(gpu_in_use().driver.gl_vendor);
    return from_mesa<PFNGLGETSTRINGPROC>("glGetString")(name);
}

void get_uuid(GLenum /*name*/, GLuint /*index*/, GLubyte* uuid) {
    std::memset(uuid, uuid_byte(gpu_in_use()), 16);
}

/// A GPU's address is its handle.
EGLBoolean query_devices(EGLint capacity, EGLDeviceEXT* devices, EGLint* count) {
    const std::vector<Gpu>& gpus = profile().gpus;
    *count = static_cast<EGLint>(gpus.size());
    for (int i = 0; devices != nullptr && i < std::min(capacity, *count); ++i)
        devices[i] = const_cast<Gpu*>(&gpus.rbegin()[i]);
    return EGL_TRUE;
}

const char* query_device_string(EGLDeviceEXT /*device*/, EGLint /*name*/) {
    return "EGL_EXT_device_drm";
}

/// Mesa lists it last.
EGLDeviceEXT software_device() {
    std::vector<EGLDeviceEXT> devices(64);
    EGLint count = 0;
    from_mesa<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(64, devices.data(), &count);
    return devices.at(count - 1);
}

Function find_function(std::string_view name) {
    if (name == "glGetString") return reinterpret_cast<Function>(get_string);
    if (name == "glGetUnsignedBytei_vEXT") return reinterpret_cast<Function>(get_uuid);
    if (name == "eglQueryDevicesEXT") return reinterpret_cast<Function>(query_devices);
    if (name == "eglQueryDeviceStringEXT") return reinterpret_cast<Function>(query_device_string);
    if (name == "eglGLInteropFlushObjectsMESA") return gpu_in_use().faults.has("old-mesa") ? nullptr : +[] {};
    return from_mesa<Function>(name.data());
}

}  // namespace
}  // namespace clgl::fault

extern "C" {

CLGL_API clgl::fault::Function eglGetProcAddress(const char* name) {
    return clgl::fault::find_function(name);
}

// With libglvnd, GLX and EGL hand out the same GL functions.
CLGL_API clgl::fault::Function glXGetProcAddressARB(const GLubyte* name) {
    const auto* text = reinterpret_cast<const char*>(name);
    if (std::strncmp(text, "glX", 3) != 0) return clgl::fault::find_function(text);
    return reinterpret_cast<decltype(&glXGetProcAddressARB)>(dlsym(RTLD_NEXT, "glXGetProcAddressARB"))(name);
}

CLGL_API EGLDisplay eglGetPlatformDisplay(EGLenum platform, void* native, const EGLAttrib* attrib_list) {
    using namespace clgl::fault;
    opened = platform == EGL_PLATFORM_DEVICE_EXT ? static_cast<const Gpu*>(native) : nullptr;
    return reinterpret_cast<PFNEGLGETPLATFORMDISPLAYPROC>(dlsym(RTLD_NEXT, "eglGetPlatformDisplay"))(
        platform, opened != nullptr ? software_device() : native, attrib_list);
}
}
