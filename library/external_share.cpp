// Strategy `external`: OpenCL and OpenGL import the same GPU allocation, so no byte is moved. The cost that
// remains is the GPU switching between the two contexts, and batching frames divides that.
#include "external_memory.hpp"
#include "gl_picture.hpp"
#include "gl_state.hpp"
#include "strategy.hpp"

namespace clgl {
namespace {

GpuIdentity gpu_of(const Interop& interop) {
    return external_gpu(interop.gl, interop.device()).value();
}

class ImportedMemory : public SharedMemory {
public:
    /// `what` describes a buffer or an image, as for ExternalMemory.
    explicit ImportedMemory(Interop& interop, const auto&... what)
        : memory_(interop.gl, gpu_of(interop), interop.context(), interop.device(), what...) {}

    cl_mem acquire(Batch& batch, bool /*gl_wrote*/) override {
        batch.external.push_back(&memory_);
        return memory_.memory();
    }

    void release(Batch& batch, bool /*cl_wrote*/) override { batch.external.push_back(&memory_); }
    void wait() override { memory_.wait_in_gl(); }
    void done_in_gl() override { memory_.done_in_gl(); }
    /// With no fence, the acquire waits for all of GL's commands, once for any number of objects.
    void done_before_acquire() override { memory_.wait_in_gl(); }

    [[nodiscard]] GlBufferRange gl_object() const override { return {memory_.name()}; }

private:
    ExternalMemory memory_;
};

class ImportedBuffer final : public ImportedMemory {
public:
    ImportedBuffer(Interop& interop, std::size_t bytes)
        : ImportedMemory(interop, bytes, spare_bytes), gl_(interop.gl), end_(static_cast<GLintptr>(bytes)) {}

    /// NVIDIA answers glGetBufferSubData from a copy on the host, which it renews only after GL has written.
    void wait() override {
        ImportedMemory::wait();
        const BoundBuffer bound(gl_, GL_COPY_WRITE_BUFFER, gl_object().name);
        constexpr GLsizeiptr half = spare_bytes / 2;
        gl_.CopyBufferSubData(GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER, end_, end_ + half, half);
    }

private:
    static constexpr std::size_t spare_bytes = 8;

    const Gl& gl_;
    GLintptr end_;
};

std::unique_ptr<SharedMemory> import_texture(Interop& interop, Size size) {
    require_image_size(interop, size);
    return std::make_unique<ImportedMemory>(interop, ImageShape{GL_TEXTURE_2D, extent_of(size), 4},
                                            cl_image_format{CL_RGBA, CL_UNORM_INT8});
}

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
        return std::make_unique<ImportedBuffer>(interop, bytes);
    },
    .share_texture = import_texture,
    .batches = true,
};

}  // namespace clgl
