// Linux has two window systems, each in a file of its own.
#pragma once

#include "private_context.hpp"

namespace clgl::layer {

std::unique_ptr<PrivateContext> make_egl_context(const GlHandles& program);
std::unique_ptr<PrivateContext> make_glx_context(const GlHandles& program);

/// Has XCloseDisplay call `notify` while GLX still works on that display.
void watch_x_display(void* display, void (*notify)(void* display));

}  // namespace clgl::layer
