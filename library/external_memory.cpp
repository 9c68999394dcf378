// Strategy `external`: OpenCL and OpenGL import the same GPU allocation, so no byte is moved. The cost that
// remains is the GPU switching between the two contexts, and batching frames divides that.
#include "external_buffer.hpp"
#include "gl_state.hpp"
#include "strategy.hpp"

namespace clgl {
namespace {

class ImportedMemory final : public SharedMemory {
public:
    ImportedMemory(Interop& interop, const GpuIdentity& gpu, std::size_t bytes)
        : gl_(interop.gl),
          buffer_(gl_, gpu, interop.context(), interop.device(), bytes + spare_bytes),
          end_(static_cast<GLintptr>(bytes)) {}

    cl_mem acquire(Batch& batch, bool /*gl_wrote*/) override {
        batch.external.push_back(&buffer_);
        return buffer_.memory();
    }

    void release(Batch& batch, bool /*cl_wrote*/) override { batch.external.push_back(&buffer_); }

    void wait() override { buffer_.wait_in_gl(); }

    /// NVIDIA answers glGetBufferSubData from a copy on the host, which it renews only after GL has written.
    void prepare_host_reads() override {
        const BoundBuffer bound(gl_, GL_COPY_WRITE_BUFFER, buffer_.name());
        gl_.CopyBufferSubData(GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER, end_, end_ + spare_bytes / 2,
                              spare_bytes / 2);
    }

    void done_in_gl() override {
        buffer_.done_in_gl();
        gl_.Flush();
    }

    [[nodiscard]] GlBufferRange gl_object() const override { return {buffer_.name()}; }

private:
    static constexpr GLsizeiptr spare_bytes = 8;

    const Gl& gl_;
    ExternalBuffer buffer_;
    GLintptr end_;
};

Problem why_no_external(const Interop& interop) {
    if (std::string missing = missing_external_extension(interop.gl, interop.device()); !missing.empty())
        return {Reason::not_listed, std::move(missing)};
    if (!external_gpu(interop.gl, interop.device()))
        return {Reason::other_device, "OpenCL and GL run on different devices"};
    return {};
}

}  // namespace

std::future<void> start_allocator(const Interop& interop) {
    const auto gpu = external_gpu(interop.gl, interop.device());
    return gpu ? std::async(std::launch::async, open_allocator, *gpu) : std::future<void>();
}

const Strategy external_strategy{
    .name = "external",
    .summary = "OpenCL and GL import one GPU allocation",
    .why_unavailable = why_no_external,
    .share_buffer = [](Interop& interop, std::size_t bytes) -> std::unique_ptr<SharedMemory> {
        return std::make_unique<ImportedMemory>(interop, external_gpu(interop.gl, interop.device()).value(),
                                                bytes);
    },
    .batches = true,
};

}  // namespace clgl
