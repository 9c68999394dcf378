#include <EGL/egl.h>

#include "gl_binding.hpp"

namespace clgl {

std::optional<GlBinding> current_egl_binding() {
    EGLContext context = eglGetCurrentContext();
    if (context == EGL_NO_CONTEXT) return std::nullopt;
    return GlBinding{WindowSystem::egl, "EGL", reinterpret_cast<std::intptr_t>(eglGetCurrentDisplay()),
                     reinterpret_cast<std::intptr_t>(context), eglGetProcAddress};
}

}  // namespace clgl
