#include "program_context.hpp"

#include "log.hpp"

namespace clgl::layer {
namespace {

/// The compatibility profile can scale or map every pixel that is copied, or record the copy in a display
/// list. The core header has no names for that state.
bool legacy_state_interferes(const Gl& gl) {
    constexpr GLenum list_index = 0x0B33;
    constexpr GLenum map_colour = 0x0D10;
    constexpr std::array<GLenum, 5> scales{0x0D14, 0x0D18, 0x0D1A, 0x0D1C,
                                           0x0D1E};  // Each bias follows its scale.
    if (!gl.is_compatibility_profile()) return false;
    return gl.integer(list_index) != 0 || gl.integer(map_colour) != 0 ||
           std::ranges::any_of(scales, [&](GLenum name) {
               GLfloat scale = 1;
               GLfloat bias = 0;
               gl.GetFloatv(name, &scale);
               gl.GetFloatv(name + 1, &bias);
               return scale != 1 || bias != 0;
           });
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
    return copier_ && !legacy_state_interferes(copier_->gl()) ? &*copier_ : nullptr;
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
