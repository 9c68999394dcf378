#include "private_context.hpp"

// After our header, because Windows defines macros with ordinary names.
#include <windows.h>

namespace clgl::layer {
namespace {

using OwnedContext = std::shared_ptr<std::remove_pointer_t<HGLRC>>;

class WglContext final : public PrivateContext {
public:
    explicit WglContext(OwnedContext context) : context_(std::move(context)) {}
    ~WglContext() override { wglMakeCurrent(nullptr, nullptr); }

private:
    OwnedContext context_;
};

}  // namespace

ContextOpener prepare_private_context(const GlHandles& program) {
    // Drivers refuse to share with a context that is current on another thread, so this part is the caller's.
    // A plain context has the driver's newest version, and making one needs no extension.
    auto* const device = static_cast<HDC>(program.display);
    OwnedContext context(wglCreateContext(device), wglDeleteContext);
    if (context && !wglShareLists(static_cast<HGLRC>(program.context), context.get())) context.reset();

    // WGL has no context without a window. This one borrows the program's, and never draws in it.
    return [device, context]() mutable -> std::unique_ptr<PrivateContext> {
        if (!context || !wglMakeCurrent(device, context.get())) return nullptr;
        return std::make_unique<WglContext>(std::move(context));
    };
}

bool has_window_system(WindowSystem system) {
    return system == WindowSystem::wgl;
}

void watch_display(const GlHandles& /*program*/, void (* /*notify*/)(void* display)) {}

}  // namespace clgl::layer
