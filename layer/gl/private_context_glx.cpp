#include <mutex>
#include <set>
#include <vector>

#include "private_context_linux.hpp"

// After our header, because Xlib defines macros with ordinary names.
#include <GL/glx.h>
#include <X11/Xlibint.h>

namespace clgl::layer {
namespace {

/// Xlib's default handler ends the program at the first error, and a refused context is one.
class IgnoredXErrors {
public:
    explicit IgnoredXErrors(Display* display) : lock_(mutex), display_(display) {
        XSync(display_, False);  // The program's own errors still go to its handler.
        previous_ = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    }
    IgnoredXErrors(const IgnoredXErrors&) = delete;
    IgnoredXErrors& operator=(const IgnoredXErrors&) = delete;
    ~IgnoredXErrors() {
        XSync(display_, False);
        XSetErrorHandler(previous_);
    }

private:
    static inline std::mutex mutex;
    std::lock_guard<std::mutex> lock_;
    Display* display_;
    XErrorHandler previous_ = nullptr;
};

class GlxContext final : public PrivateContext {
public:
    GlxContext(Display* display, GLXContext context) : display_(display), context_(context) {}
    ~GlxContext() override {
        glXMakeContextCurrent(display_, None, None, nullptr);
        glXDestroyContext(display_, context_);
    }

private:
    Display* display_;
    GLXContext context_;
};

}  // namespace

std::unique_ptr<PrivateContext> make_glx_context(const GlHandles& program) {
    auto* display = static_cast<Display*>(program.display);
    auto* shared = static_cast<GLXContext>(program.context);
    const IgnoredXErrors ignored(display);
    int screen = -1;
    if (glXQueryContext(display, shared, GLX_SCREEN, &screen) != Success || screen < 0) return nullptr;
    int count = 0;
    const int any_config = None;
    const std::unique_ptr<GLXFBConfig, int (*)(void*)> configs(
        glXChooseFBConfig(display, screen, &any_config, &count), XFree);
    if (count == 0) return nullptr;

    const auto create_context = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(
        glXGetProcAddressARB(reinterpret_cast<const GLubyte*>("glXCreateContextAttribsARB")));
    // Contexts that share must agree on what a GPU reset does, and GLX cannot be asked which it is.
    for (const bool robust : {false, true}) {
        std::vector<int> attributes{GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB, 3};
        if (robust) {
            attributes.push_back(GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB);
            attributes.push_back(GLX_LOSE_CONTEXT_ON_RESET_ARB);
        }
        attributes.push_back(None);
        GLXContext context = create_context(display, *configs, shared, True, attributes.data());
        if (context == nullptr) continue;
        auto owner = std::make_unique<GlxContext>(display, context);
        if (glXMakeContextCurrent(display, None, None, context) == True) return owner;
    }
    return nullptr;
}

void watch_x_display(void* display, void (*notify)(void* display)) {
    static std::mutex mutex;
    static auto& watched = *new std::set<void*>;
    static auto* const listener = notify;
    const std::lock_guard lock(mutex);
    if (!watched.insert(display).second) return;
    // Xlib closes the newest extension first, so this one comes before GLX.
    auto* x_display = static_cast<Display*>(display);
    XESetCloseDisplay(x_display, XAddExtension(x_display)->extension, [](Display* closing, XExtCodes*) {
        listener(closing);
        const std::lock_guard closing_lock(mutex);
        watched.erase(closing);
        return 0;
    });
}

}  // namespace clgl::layer
