// A thread with a GL context of its own. It opens the program's objects, and copies them wherever the
// program's own context cannot: for other threads, for OpenGL ES, and behind user events.
#pragma once

#include <functional>
#include <memory>
#include <thread>

#include "private_context.hpp"
#include "shader_copier.hpp"

namespace clgl::layer {

class GlWorker {
public:
    using Job = std::function<void(const Gl&)>;

    /// Refuses with CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR where no context can share with the program's.
    explicit GlWorker(const GlHandles& program);
    GlWorker(const GlWorker&) = delete;
    GlWorker& operator=(const GlWorker&) = delete;
    ~GlWorker();

    /// Runs a job and waits for it. Its exception comes out here.
    void call(const Job& job);
    /// Queues a job, which is run and destroyed on the worker. False once GL is gone.
    bool post(Job job);
    /// For jobs alone.
    [[nodiscard]] ShaderCopier& copier() const;

    /// Whether the program has a GL context current on the calling thread.
    [[nodiscard]] bool caller_has_context() const;
    // These two act on that context, and leave its state alone.
    void finish_caller() const;
    void flush_caller() const;

    struct Inbox;

private:
    std::shared_ptr<Inbox> inbox_;
    std::thread::id thread_;
};

/// The GL context of this kind that is current on the calling thread, or null.
void* current_context(WindowSystem system);

}  // namespace clgl::layer
