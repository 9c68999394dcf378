#include "gl_binding.hpp"

// After our header, because Xlib defines macros with ordinary names.
#include <GL/glx.h>

namespace clgl {

std::optional<GlBinding> current_glx_binding() {
    GLXContext context = glXGetCurrentContext();
    if (context == nullptr) return std::nullopt;
    return GlBinding{WindowSystem::glx, "GLX", reinterpret_cast<std::intptr_t>(glXGetCurrentDisplay()),
                     reinterpret_cast<std::intptr_t>(context), [](const char* name) {
                         return glXGetProcAddressARB(reinterpret_cast<const GLubyte*>(name));
                     }};
}

}  // namespace clgl
