// A GL context of the layer's own, in the program's share group. One file for each window system.
#pragma once

#include <cstdint>
#include <memory>

#include "gl_binding.hpp"

namespace clgl::layer {

/// The program's GL context, as its OpenCL properties name it.
struct GlHandles {
    WindowSystem system = WindowSystem::egl;
    void* display = nullptr;
    void* context = nullptr;
};

/// Current on the thread that made it, which must also destroy it. It has no window.
class PrivateContext {
public:
    PrivateContext() = default;
    PrivateContext(const PrivateContext&) = delete;
    PrivateContext& operator=(const PrivateContext&) = delete;
    virtual ~PrivateContext() = default;
};

// Null where the handles name no context, or one that an OpenGL 3.3 context cannot share with.
std::unique_ptr<PrivateContext> make_egl_context(const GlHandles& program);
std::unique_ptr<PrivateContext> make_glx_context(const GlHandles& program);

/// Has XCloseDisplay call `notify` while GLX still works on that display.
void watch_x_display(void* display, void (*notify)(void* display));

}  // namespace clgl::layer
