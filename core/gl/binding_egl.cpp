#include <EGL/egl.h>

#include "gl_binding.hpp"

namespace clgl {

std::optional<GlBinding> current_egl_binding() {
    EGLContext context = eglGetCurrentContext();
    if (context == EGL_NO_CONTEXT) return std::nullopt;
    return GlBinding{WindowSystem::egl, "EGL", reinterpret_cast<std::intptr_t>(eglGetCurrentDisplay()),
                     reinterpret_cast<std::intptr_t>(context), eglGetProcAddress};
}

std::optional<GlBinding> current_gl_binding() {
    const auto glx = current_glx_binding();
    return glx ? glx : current_egl_binding();
}

bool mesa_flushes_shared_objects() {
    // EGL is asked for GLX too, since glXGetProcAddress answers any name.
    return eglGetProcAddress("eglGLInteropFlushObjectsMESA") != nullptr;
}

}  // namespace clgl
