#include "private_context_linux.hpp"

namespace clgl::layer {

ContextOpener prepare_private_context(const GlHandles& program) {
    return [program] {
        return program.system == WindowSystem::glx ? make_glx_context(program) : make_egl_context(program);
    };
}

bool has_window_system(WindowSystem system) {
    return system == WindowSystem::glx || system == WindowSystem::egl;
}

void watch_display(const GlHandles& program, void (*notify)(void* display)) {
    if (program.system == WindowSystem::glx) watch_x_display(program.display, notify);
}

}  // namespace clgl::layer
