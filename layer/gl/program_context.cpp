#include "program_context.hpp"

#include "log.hpp"

namespace clgl::layer {
namespace {

/// An open display list would record a copy, and might not make it.
bool compiles_display_list(const Gl& gl) {
    constexpr GLenum list_index = 0x0B33;  // The core header has no name for it.
    return gl.is_compatibility_profile() && gl.integer(list_index) != 0;
}

}  // namespace

ShaderCopier* ProgramContext::copier() {
    if (!is_current()) return nullptr;
    if (!std::exchange(tried_, true)) {
        try {
            copier_.emplace(gl_.emplace());
        } catch (const Error& error) {
            log(fmt::format("copying in a context of the layer's own, because {}", error.what()));
        }
    }
    return copier_ && !compiles_display_list(copier_->gl()) ? &*copier_ : nullptr;
}

void ProgramContext::fence_copies() {
    const Gl& gl = copier_.value().gl();
    const std::lock_guard lock(fence_mutex_);
    gl.DeleteSync(fence_.exchange(gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)));
    gl.Flush();
}

void ProgramContext::await_copies(const Gl& current) {
    const std::lock_guard lock(fence_mutex_);
    if (fence_ == nullptr) return;
    constexpr GLuint64 second = 1'000'000'000;
    while (current.ClientWaitSync(fence_, 0, second) == GL_TIMEOUT_EXPIRED) {
    }
    current.DeleteSync(fence_.exchange(nullptr));
}

void ProgramContext::await_copies(GlWorker& worker) {
    if (fence_ == nullptr) return;
    if (is_current()) return await_copies(copier_.value().gl());
    try {
        worker.call([&](const Gl& gl) { await_copies(gl); });
    } catch (const Error&) {  // GL is gone, and its copies with it.
    }
}

}  // namespace clgl::layer
