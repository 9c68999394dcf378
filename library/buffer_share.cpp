// Strategy `buffer`: the kernel writes a GL buffer, which GL reads as vertices or as pixels.
//
// These are the standard cl_khr_gl_sharing calls, as you would ship them. They need a CL context that
// was created with the GL context's properties (CL_GL_CONTEXT_KHR and its display).
#include "gl_objects.hpp"
#include "gl_state.hpp"
#include "strategy.hpp"

namespace clgl {
namespace {

class KhronosBuffer final : public SharedMemory {
public:
    KhronosBuffer(Interop& interop, std::size_t bytes) : interop_(interop), buffer_(interop.gl) {
        const Gl& gl = interop.gl;
        const BoundBuffer bound(gl, GL_COPY_WRITE_BUFFER, buffer_.name());
        // _COPY: the GPU both writes and reads it, so it belongs in the GPU's memory.
        gl.BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_COPY);
        bound.require_size(bytes, "glBufferData");
        gl.Finish();  // The driver must have made the buffer before OpenCL looks it up.

        // clCreateFromGLBuffer. From here on, another glBufferData would leave this dangling.
        shared_ = {cl::BufferGL(interop.context, CL_MEM_READ_WRITE, buffer_.name())};
    }

    cl_mem acquire(bool /*gl_wrote*/) override {
        // Keeps the host from running ahead of the frames in flight.
        if (released_() != nullptr) released_.wait();
        // GL must be done with the buffer. cl_khr_gl_event makes the acquire see to that.
        if (!interop_.implicit_sync) interop_.gl.Finish();
        interop_.queue.enqueueAcquireGLObjects(&shared_);
        return shared_.front()();
    }

    void release(bool /*cl_wrote*/) override {
        interop_.queue.enqueueReleaseGLObjects(&shared_, nullptr, &released_);
        interop_.queue.flush();
    }

    void wait() override {
        // The release must have completed. With cl_khr_gl_event, GL's next commands wait for it.
        if (!interop_.implicit_sync) released_.wait();
    }

    [[nodiscard]] GlBufferRange gl_object() const override { return {buffer_.name()}; }

private:
    Interop& interop_;
    GlBuffer buffer_;
    std::vector<cl::Memory> shared_;  // After buffer_, so that it is released before the buffer is deleted.
    cl::Event released_;
};

}  // namespace

const Strategy buffer_strategy{
    .name = "buffer",
    .summary = "the kernel writes a GL pixel or vertex buffer",
    .obstacle = [](const Interop& interop) { return interop.info.refusal; },
    .share_buffer = [](Interop& interop, std::size_t bytes) -> std::unique_ptr<SharedMemory> {
        return std::make_unique<KhronosBuffer>(interop, bytes);
    },
    .uses_gl_sharing = true,
};

}  // namespace clgl
