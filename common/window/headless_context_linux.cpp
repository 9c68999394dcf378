#include "headless_context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <clgl/error.hpp>
#include <string_view>
#include <vector>

namespace clgl {
namespace {

template <typename Function>
Function egl_function(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

bool is_gpu(EGLDeviceEXT device) {
    const auto query_string = egl_function<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    const char* extensions = query_string(device, EGL_EXTENSIONS);
    return extensions == nullptr ||
           std::string_view(extensions).find("EGL_MESA_device_software") == std::string_view::npos;
}

/// GPUs first, then software renderers.
std::vector<EGLDeviceEXT> egl_devices() {
    const auto query_devices = egl_function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    EGLint count = 0;
    if (query_devices == nullptr || query_devices(0, nullptr, &count) == EGL_FALSE || count == 0) return {};
    std::vector<EGLDeviceEXT> devices(count);
    query_devices(count, devices.data(), &count);
    std::stable_partition(devices.begin(), devices.end(), is_gpu);
    return devices;
}

}  // namespace

HeadlessContext::HeadlessContext(bool debug, const std::function<bool()>& suits) {
    const std::vector<EGLDeviceEXT> devices = egl_devices();
    // Mesa's device platform ignores DRI_PRIME, so the choice is ours.
    if (suits && std::ranges::count_if(devices, is_gpu) > 1) {
        for (EGLDeviceEXT device : devices) {
            if (!is_gpu(device) || !open(device, debug)) continue;
            try {
                if (suits()) return;
            } catch (...) {
                close();
                throw;
            }
            close();
        }
    }
    if (std::ranges::any_of(devices, [&](EGLDeviceEXT device) { return open(device, debug); })) return;
    throw Error(Fault::unsupported,
                "no EGL device offers OpenGL 3.3. Install your GPU's driver, or Mesa's software renderer "
                "(Debian: libegl-mesa0 libgl1-mesa-dri)");
}

HeadlessContext::~HeadlessContext() {
    close();
}

bool HeadlessContext::open(void* device, bool debug) {
    const std::array<EGLint, 9> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                           3,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           3,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_CONTEXT_OPENGL_DEBUG,
                                           debug ? EGL_TRUE : EGL_FALSE,
                                           EGL_NONE};
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE) return false;
    eglBindAPI(EGL_OPENGL_API);
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context_ != EGL_NO_CONTEXT &&
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE) {
        return true;
    }
    eglTerminate(display_);
    return false;
}

void HeadlessContext::close() {
    // No eglTerminate: the display is shared by every context of the process.
    if (eglGetCurrentContext() == context_)
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

}  // namespace clgl
