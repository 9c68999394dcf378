// Strategy `copy`: through host memory, with no extension at all.
//
// GL lends us a buffer's memory by mapping it persistently, and CL_MEM_USE_HOST_PTR wraps that memory in
// a CL buffer. A CPU device then writes it in place. A discrete device pins it, works in its own
// memory, and reads back by DMA when the CL buffer is mapped: four times as fast as a
// clEnqueueReadBuffer into the same address, which the driver would have to stage.
#include <memory>

#include "cl_errors.hpp"
#include "gl_objects.hpp"
#include "gl_state.hpp"
#include "strategy.hpp"

namespace clgl {
namespace {

class HostMemory final : public SharedMemory {
public:
    HostMemory(Interop& interop, std::size_t bytes)
        : interop_(interop),
          gl_(interop.gl),
          bytes_(bytes),
          gl_buffer_(gl_),
          gl_done_(gl_),
          in_place_(interop.device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_TRUE) {
        // Drivers use a host pointer without a hidden copy only if it starts on a page.
        constexpr std::size_t page = 4096;
        std::size_t space = bytes + page;
        const BoundBuffer bound(gl_, GL_COPY_WRITE_BUFFER, gl_buffer_.name());
        host_ = gl_.BufferStorage != nullptr ? map_persistently(bound, space) : allocate_beside(bound, space);
        std::align(page, bytes, host_, space);
        if (own_memory_.empty()) gl_offset_ = bytes + page - space;
        cl_buffer_ = cl::Buffer(interop.context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, host_);
    }

    ~HostMemory() override {
        // OpenCL must have let go of the memory before GL frees it.
        if (mapping_ != nullptr)
            clEnqueueUnmapMemObject(interop_.queue(), cl_buffer_(), mapping_, 0, nullptr, nullptr);
        clFinish(interop_.queue());
    }

    cl_mem acquire(Batch& /*batch*/, bool gl_wrote) override {
        gl_done_.wait();
        if (mapping_ != nullptr)
            interop_.queue.enqueueUnmapMemObject(cl_buffer_, std::exchange(mapping_, nullptr));
        if (gl_wrote) {
            if (!own_memory_.empty()) copy_with_gl(gl_.GetBufferSubData);
            // Writing a buffer from its own host pointer tells OpenCL that the host changed it.
            interop_.queue.enqueueWriteBuffer(cl_buffer_, CL_FALSE, 0, bytes_, host_);
            count_bus_transfer();
        }
        return cl_buffer_();
    }

    void release(Batch& /*batch*/, bool cl_wrote) override {
        if (cl_wrote) {
            // Once this completes, host_ holds the result. Meanwhile GL draws an earlier frame.
            mapping_ = interop_.queue.enqueueMapBuffer(cl_buffer_, CL_FALSE, CL_MAP_READ, 0, bytes_, nullptr,
                                                       &released_);
            count_bus_transfer();
            gl_is_stale_ = !own_memory_.empty();
        } else {
            interop_.queue.enqueueMarkerWithWaitList(nullptr, &released_);
        }
        interop_.queue.flush();
    }

    void wait() override {
        released_.wait();
        if (std::exchange(gl_is_stale_, false)) copy_with_gl(gl_.BufferSubData);
    }

    void done_in_gl() override { gl_done_.place(); }

    [[nodiscard]] GlBufferRange gl_object() const override { return {gl_buffer_.name(), gl_offset_}; }

private:
    void* map_persistently(const BoundBuffer& bound, std::size_t space) {
        // Coherent: writes need no flush. Client storage: in host memory, where reading is quick.
        constexpr GLbitfield access =
            GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        const auto size = static_cast<GLsizeiptr>(space);
        gl_.BufferStorage(GL_COPY_WRITE_BUFFER, size, nullptr,
                          access | GL_CLIENT_STORAGE_BIT | GL_DYNAMIC_STORAGE_BIT);
        bound.require_size(space, "glBufferStorage");
        void* memory = gl_.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, size, access);
        if (memory == nullptr) throw Error(Fault::failed, "glMapBufferRange failed: GL is out of memory");
        return memory;
    }

    /// Bare GL 3.3 cannot draw from a mapped buffer, so the memory is ours and GL gets a copy.
    void* allocate_beside(const BoundBuffer& bound, std::size_t space) {
        gl_.BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes_), nullptr, GL_STREAM_DRAW);
        bound.require_size(bytes_, "glBufferData");
        own_memory_.resize(space);
        return own_memory_.data();
    }

    void copy_with_gl(auto sub_data) {
        const BoundBuffer bound(gl_, GL_COPY_WRITE_BUFFER, gl_buffer_.name());
        sub_data(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(bytes_), host_);
        interop_.bytes_copied += bytes_;
    }

    void count_bus_transfer() {
        if (!in_place_) interop_.bytes_copied += bytes_;
    }

    Interop& interop_;
    const Gl& gl_;
    std::size_t bytes_;
    GlBuffer gl_buffer_;
    GlFence gl_done_;
    bool in_place_;
    std::vector<std::byte> own_memory_;
    void* host_ = nullptr;
    std::size_t gl_offset_ = 0;
    bool gl_is_stale_ = false;
    cl::Buffer cl_buffer_;
    void* mapping_ = nullptr;
    cl::Event released_;
};

}  // namespace

const Strategy copy_strategy{
    .name = "copy",
    .summary = "through host memory that GL has mapped",
    .why_unavailable = [](const Interop&) { return Problem{}; },
    .share_buffer = [](Interop& interop, std::size_t bytes) -> std::unique_ptr<SharedMemory> {
        return std::make_unique<HostMemory>(interop, bytes);
    },
};

}  // namespace clgl
