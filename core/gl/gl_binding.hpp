// How a GL context is tied to its window system. One binding_*.cpp file implements each.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace clgl {

enum class WindowSystem { glx, egl, wgl, cgl };

using GlFunction = void (*)();

/// The handles by which OpenCL identifies a GL context.
struct GlBinding {
    WindowSystem system;
    std::string_view name;
    std::intptr_t display;  ///< Display*, EGLDisplay, HDC or CGLShareGroupObj.
    std::intptr_t context;
    GlFunction (*find_function)(const char* name);
};

// Each returns nothing unless a context of its kind is current on this thread.
std::optional<GlBinding> current_glx_binding();
std::optional<GlBinding> current_egl_binding();
std::optional<GlBinding> current_wgl_binding();
std::optional<GlBinding> current_cgl_binding();
/// Whichever of those this system has.
std::optional<GlBinding> current_gl_binding();

/// Whether Mesa has the function with which other drivers make it finish with a shared object.
bool mesa_flushes_shared_objects();

}  // namespace clgl
