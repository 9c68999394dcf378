#include "known_defects.hpp"

#include <array>
#include <sstream>
#include <utility>

#include "icd.hpp"

namespace clgl {
namespace {

/// NEO, Intel's GPU driver (intel/compute-runtime), is numbered by year and week.
using NeoVersion = std::pair<int, int>;
constexpr NeoVersion never_fixed{1000, 0};

struct NeoDefect {
    NeoVersion since;
    NeoVersion fixed_in;
    KnownDefect known;
    bool (*applies)(WindowSystem) = [](WindowSystem) { return true; };
};

// The sources are in opencl/source/sharings/gl/linux/, at any tag in the range.
const std::array neo_defects{
    NeoDefect{{23, 13},
              never_fixed,
              {Defect::query_crashes,
               "Intel's driver crashes in clGetGLContextInfoKHR unless a GL context is current",
               "gl_sharing_linux.cpp, isOpenGlSharingSupported"},
              [](WindowSystem) { return !current_gl_binding(); }},
    NeoDefect{{23, 13},
              {24, 13},
              {Defect::refuses_glx, "Intel's driver before 24.13 shares only with EGL contexts",
               "lin_enable_gl.cpp, processProperties"},
              [](WindowSystem system) { return system == WindowSystem::glx; }},
    NeoDefect{{23, 13},
              {24, 13},
              {Defect::buffers_crash, "Intel's driver before 24.13 crashes in clCreateFromGLBuffer",
               "gl_sharing_linux.h, acquireSharedBufferINTEL"}},
    NeoDefect{{23, 13},
              {24, 13},
              {Defect::no_implicit_sync,
               "Intel's driver before 24.13 lists cl_khr_gl_event, but does not wait for GL",
               "gl_texture_linux.cpp, synchronizeObject"}},
    NeoDefect{{23, 13},
              {24, 39},
              {Defect::guesses_layout,
               "Intel's driver before 24.39 guesses how GL lays out a texture, and scrambles some sizes",
               "gl_texture_linux.cpp, createSharedGlTexture"}},
    NeoDefect{{24, 13},
              never_fixed,
              {Defect::sharing_crashes,
               "Intel's driver since 24.13 crashes when it shares, unless Mesa is new enough to have "
               "eglGLInteropFlushObjectsMESA",
               "gl_sharing_linux.h, flushObjects"},
              [](WindowSystem) { return !mesa_flushes_shared_objects(); }},
};

std::string device_text(cl_device_id device, cl_device_info name) {
    return icd::ask_text(icd::driver.clGetDeviceInfo, device, name);
}

bool platform_is_named(cl_device_id device, std::string_view part) {
    auto* platform = icd::ask<cl_platform_id>(icd::driver.clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    return icd::ask_text(icd::driver.clGetPlatformInfo, platform, CL_PLATFORM_NAME).find(part) !=
           std::string::npos;
}

/// Not by vendor: Mesa's rusticl drives the same GPUs, and has version numbers of the same form.
bool is_neo(cl_device_id device) {
    return platform_is_named(device, "Intel(R) OpenCL Graphics") ||
           platform_is_named(device, "Intel(R) OpenCL HD Graphics");
}

}  // namespace

std::vector<KnownDefect> known_defects(cl_device_id device, WindowSystem system) {
    // On Windows, NEO shares by other code.
    if ((system != WindowSystem::glx && system != WindowSystem::egl) || !is_neo(device)) return {};
    NeoVersion version{};
    char dot = 0;
    std::istringstream(device_text(device, CL_DRIVER_VERSION)) >> version.first >> dot >> version.second;

    std::vector<KnownDefect> found;
    for (const NeoDefect& row : neo_defects) {
        if (row.since <= version && version < row.fixed_in && row.applies(system)) found.push_back(row.known);
    }
    return found;
}

// Linux's i915_gem_userptr.c; NEO's opencl/source/mem_obj/buffer.cpp; ROCm/clr's rocmemory.cpp.
bool can_wrap_gl_memory(cl_device_id device) {
    return !is_neo(device) && !platform_is_named(device, "AMD Accelerated Parallel Processing");
}

}  // namespace clgl
