#define GL_SILENCE_DEPRECATION
#include <OpenGL/OpenGL.h>
#include <dlfcn.h>

#include "gl_binding.hpp"

namespace clgl {

std::optional<GlBinding> current_cgl_binding() {
    CGLContextObj context = CGLGetCurrentContext();
    if (context == nullptr) return std::nullopt;
    // The OpenGL framework exports every function that it has.
    return GlBinding{WindowSystem::cgl, "CGL", reinterpret_cast<std::intptr_t>(CGLGetShareGroup(context)),
                     reinterpret_cast<std::intptr_t>(context), [](const char* name) {
                         return reinterpret_cast<GlFunction>(dlsym(RTLD_DEFAULT, name));
                     }};
}

std::optional<GlBinding> current_gl_binding() {
    return current_cgl_binding();
}

bool mesa_flushes_shared_objects() {
    return false;
}

}  // namespace clgl
