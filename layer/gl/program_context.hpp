// The program's own GL context. Where it is current the layer copies in it, since every switch to another
// context costs a GPU more than the copy does.
#pragma once

#include <atomic>
#include <mutex>

#include "gl_worker.hpp"

namespace clgl::layer {

class ProgramContext {
public:
    explicit ProgramContext(const GlHandles& handles) : handles_(handles) {}

    /// Null unless the context is current, is desktop OpenGL 3.3, and is compiling no display list.
    ShaderCopier* copier();

    /// Follows copies that were made with `copier`. This context is in order with them; others must wait.
    void fence_copies();
    /// Waits for that fence, in any context of the share group.
    void await_copies(const Gl& current);
    /// The same, on any thread.
    void await_copies(GlWorker& worker);

private:
    [[nodiscard]] bool is_current() const { return current_context(handles_.system) == handles_.context; }

    GlHandles handles_;
    // Only the thread on which the context is current uses these three.
    bool tried_ = false;
    std::optional<Gl> gl_;
    std::optional<ShaderCopier> copier_;

    std::mutex fence_mutex_;
    std::atomic<GLsync> fence_ = nullptr;
};

}  // namespace clgl::layer
