// Strategy `external`: OpenCL and OpenGL import the same GPU allocation, so no byte is moved.
//
// The host orders the two with an event and a fence. External semaphores are no faster: the cost
// that remains is the GPU switching between the two contexts, and batching frames divides that.
#include "cl_devices.hpp"
#include "cl_errors.hpp"
#include "external_buffer.hpp"
#include "gl_state.hpp"
#include "strategy.hpp"

namespace clgl {
namespace {

class ImportedMemory final : public SharedMemory {
public:
    ImportedMemory(Interop& interop, std::size_t bytes)
        : interop_(interop),
          acquire_(find("clEnqueueAcquireExternalMemObjectsKHR")),
          release_(find("clEnqueueReleaseExternalMemObjectsKHR")),
          gl_buffer_(
              interop.gl, *interop.allocator.get(), bytes + spare_bytes,
              [this](const cl_mem_properties* properties, std::size_t size) { import(properties, size); }),
          gl_done_(interop.gl),
          end_(static_cast<GLintptr>(bytes)) {}

    cl_mem acquire(Batch& /*batch*/, bool /*gl_wrote*/) override {
        gl_done_.wait();
        check_cl("clEnqueueAcquireExternalMemObjectsKHR",
                 acquire_(interop_.queue(), 1, &cl_buffer_(), 0, nullptr, nullptr));
        return cl_buffer_();
    }

    void release(Batch& /*batch*/, bool /*cl_wrote*/) override {
        released_ = cl::Event();
        check_cl("clEnqueueReleaseExternalMemObjectsKHR",
                 release_(interop_.queue(), 1, &cl_buffer_(), 0, nullptr, &released_()));
        interop_.queue.flush();
    }

    void wait() override { released_.wait(); }

    /// NVIDIA answers glGetBufferSubData from a copy on the host, which it renews only after GL has written.
    void prepare_host_reads() override {
        const BoundBuffer bound(interop_.gl, GL_COPY_WRITE_BUFFER, gl_buffer_.name());
        interop_.gl.CopyBufferSubData(GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER, end_,
                                      end_ + spare_bytes / 2, spare_bytes / 2);
    }

    void done_in_gl() override {
        gl_done_.place();
        interop_.gl.Flush();
    }

    [[nodiscard]] GlBufferRange gl_object() const override { return {gl_buffer_.name()}; }

private:
    static constexpr GLsizeiptr spare_bytes = 8;
    using Enqueue = clEnqueueAcquireExternalMemObjectsKHR_fn;

    Enqueue find(const char* name) const {
        void* function =
            clGetExtensionFunctionAddressForPlatform(interop_.device.getInfo<CL_DEVICE_PLATFORM>(), name);
        if (function == nullptr) throw Error(Fault::unsupported, std::string("the driver lacks ") + name);
        return reinterpret_cast<Enqueue>(function);
    }

    void import(const cl_mem_properties* properties, std::size_t size) {
        cl_int result = CL_SUCCESS;
        cl_buffer_ = clCreateBufferWithProperties(interop_.context(), properties, CL_MEM_READ_WRITE, size,
                                                  nullptr, &result);
        check_cl("clCreateBufferWithProperties", result);
    }

    Interop& interop_;
    Enqueue acquire_;
    Enqueue release_;
    cl::Buffer cl_buffer_;  // Before gl_buffer_, whose construction fills it.
    ExternalBuffer gl_buffer_;
    GlFence gl_done_;
    GLintptr end_;
    cl::Event released_;
};

Problem why_no_external(const Interop& interop) {
    if (!has_extension(interop.device, external_memory_extension))
        return {Reason::not_listed, std::string("the driver does not list ") + external_memory_extension};
    if (interop.gl.EXT_memory_object_fd == 0)
        return {Reason::not_listed, "GL does not list GL_EXT_memory_object_fd"};
    if (!interop.info.drives_gl) return {Reason::other_device, "OpenCL and GL run on different devices"};
    return {};
}

}  // namespace

std::shared_future<std::shared_ptr<DeviceAllocator>> start_allocator(const Interop& interop) {
    const auto gpu = interop.gl.device_uuid();
    if (!gpu || why_no_external(interop).reason != Reason::none) return {};
    return std::async(std::launch::async, [gpu = *gpu] { return std::make_shared<DeviceAllocator>(gpu); });
}

const Strategy external_strategy{
    .name = "external",
    .summary = "OpenCL and GL import one GPU allocation",
    .why_unavailable = why_no_external,
    .share_buffer = [](Interop& interop, std::size_t bytes) -> std::unique_ptr<SharedMemory> {
        return std::make_unique<ImportedMemory>(interop, bytes);
    },
    .batches = true,
};

}  // namespace clgl
