#include "gl_binding.hpp"

// After our header, because Windows defines macros with ordinary names.
#include <windows.h>

namespace clgl {
namespace {

/// The driver has all but OpenGL 1.1, for which it answers 0 to 3, or -1. Those are in opengl32.dll.
GlFunction find_wgl_function(const char* name) {
    PROC function = wglGetProcAddress(name);
    if (const auto address = reinterpret_cast<std::intptr_t>(function); address >= -1 && address <= 3)
        function = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return reinterpret_cast<GlFunction>(function);
}

}  // namespace

std::optional<GlBinding> current_wgl_binding() {
    HGLRC context = wglGetCurrentContext();
    if (context == nullptr) return std::nullopt;
    return GlBinding{WindowSystem::wgl, "WGL", reinterpret_cast<std::intptr_t>(wglGetCurrentDC()),
                     reinterpret_cast<std::intptr_t>(context), find_wgl_function};
}

std::optional<GlBinding> current_gl_binding() {
    return current_wgl_binding();
}

bool mesa_flushes_shared_objects() {
    return false;
}

}  // namespace clgl
