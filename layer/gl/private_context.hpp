// A GL context of the layer's own, in the program's share group.
#pragma once

#include <cstdint>
#include <functional>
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

/// For the thread that is to use the context. It gives null where the handles name no context, or one that no
/// context of ours can share with.
using ContextOpener = std::function<std::unique_ptr<PrivateContext>()>;
/// Call it on the program's thread.
ContextOpener prepare_private_context(const GlHandles& program);

bool has_window_system(WindowSystem system);

/// Has `notify` called if the program closes its display, while GL still works on that.
void watch_display(const GlHandles& program, void (*notify)(void* display));

}  // namespace clgl::layer
