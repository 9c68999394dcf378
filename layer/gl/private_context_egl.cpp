#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <vector>

#include "private_context_linux.hpp"

namespace clgl::layer {
namespace {

class EglContext final : public PrivateContext {
public:
    EglContext(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}
    ~EglContext() override {
        eglDestroyContext(display_, context_);
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglReleaseThread();
    }

private:
    EGLDisplay display_;
    EGLContext context_;
};

std::unique_ptr<PrivateContext> make_context(const GlHandles& program, EGLenum api, bool robust) {
    const bool desktop = api == EGL_OPENGL_API;
    std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, desktop ? 3 : 1};
    if (desktop)
        attributes.insert(attributes.end(),
                          {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT});
    if (robust)
        attributes.insert(attributes.end(),
                          {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET});
    attributes.push_back(EGL_NONE);
    if (eglBindAPI(api) == EGL_FALSE) return nullptr;
    EGLContext context =
        eglCreateContext(program.display, EGL_NO_CONFIG_KHR, program.context, attributes.data());
    if (context == EGL_NO_CONTEXT) return nullptr;
    auto owner = std::make_unique<EglContext>(program.display, context);
    if (eglMakeCurrent(program.display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) return nullptr;
    return owner;
}

}  // namespace

std::unique_ptr<PrivateContext> make_egl_context(const GlHandles& program) {
    // Mesa lets a desktop context share with an ES one, and it can copy more. NVIDIA does not.
    for (const EGLenum api : {EGL_OPENGL_API, EGL_OPENGL_ES_API}) {
        // Contexts that share must agree on what a GPU reset does, and EGL cannot be asked which it is.
        for (const bool robust : {false, true}) {
            if (auto context = make_context(program, api, robust)) return context;
        }
    }
    eglReleaseThread();
    return nullptr;
}

}  // namespace clgl::layer
