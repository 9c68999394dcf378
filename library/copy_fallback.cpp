// Strategy `copy`: through host memory, with no extension at all.
#include <memory>

#include "cl_errors.hpp"
#include "gl_objects.hpp"
#include "gl_state.hpp"
#include "strategy.hpp"

namespace clgl {
namespace {

bool has_unified_memory(const Interop& interop) {
    return interop.device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_TRUE;
}

/// Ends a mapping that may not have begun yet, if there is one. rusticl refuses that until it has.
cl_int unmap(const Interop& interop, const cl::Buffer& buffer, void*& mapping, const cl::Event& mapped) {
    void* address = std::exchange(mapping, nullptr);
    const auto enqueue = [&] {
        return clEnqueueUnmapMemObject(interop.queue(), buffer(), address, 0, nullptr, nullptr);
    };
    if (address == nullptr || enqueue() == CL_SUCCESS) return CL_SUCCESS;
    clWaitForEvents(1, &mapped());
    return enqueue();
}

/// GL lends us a buffer's memory by mapping it persistently, and CL_MEM_USE_HOST_PTR wraps that memory in
/// a CL buffer. A CPU device then writes it in place. A discrete device pins it, works in its own
/// memory, and reads back by DMA when the CL buffer is mapped: four times as fast as a
/// clEnqueueReadBuffer into the same address, which the driver would have to stage.
class WrappedMemory final : public SharedMemory {
public:
    WrappedMemory(Interop& interop, std::size_t bytes)
        : interop_(interop),
          gl_(interop.gl),
          bytes_(bytes),
          gl_buffer_(gl_),
          gl_done_(gl_),
          in_place_(has_unified_memory(interop)) {
        // Drivers use a host pointer without a hidden copy only if it starts on a page.
        constexpr std::size_t page = 4096;
        std::size_t space = bytes + page;
        const BoundBuffer bound(gl_, GL_COPY_WRITE_BUFFER, gl_buffer_.name());
        host_ = map_persistently(bound, space);
        std::align(page, bytes, host_, space);
        gl_offset_ = bytes + page - space;
        cl_buffer_ = cl::Buffer(interop.context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, host_);
    }

    ~WrappedMemory() override {
        // OpenCL must have let go of the memory before GL frees it.
        unmap(interop_, cl_buffer_, mapping_, released_);
        clFinish(interop_.queue());
    }

    cl_mem acquire(Batch& /*batch*/, bool gl_wrote) override {
        gl_done_.wait();
        check_cl("clEnqueueUnmapMemObject", unmap(interop_, cl_buffer_, mapping_, released_));
        if (gl_wrote) {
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
        } else {
            interop_.queue.enqueueMarkerWithWaitList(nullptr, &released_);
        }
        interop_.queue.flush();
    }

    void wait() override { released_.wait(); }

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

    void count_bus_transfer() {
        if (!in_place_) interop_.bytes_copied += bytes_;
    }

    Interop& interop_;
    const Gl& gl_;
    std::size_t bytes_;
    GlBuffer gl_buffer_;
    GlFence gl_done_;
    bool in_place_;
    void* host_ = nullptr;
    std::size_t gl_offset_ = 0;
    cl::Buffer cl_buffer_;
    void* mapping_ = nullptr;
    cl::Event released_;
};

/// Where GL's memory cannot be wrapped, each API has a buffer of its own. OpenCL maps its one, and GL copies
/// from that mapping or into it. GL orders those copies itself, so there is no fence.
class MirroredMemory final : public SharedMemory {
public:
    MirroredMemory(Interop& interop, std::size_t bytes)
        : interop_(interop), bytes_(bytes), gl_buffer_(interop.gl), in_place_(has_unified_memory(interop)) {
        const BoundBuffer bound(interop.gl, GL_COPY_WRITE_BUFFER, gl_buffer_.name());
        interop.gl.BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STREAM_DRAW);
        bound.require_size(bytes, "glBufferData");
        // In host memory, an integrated GPU maps it without a copy. A discrete one would work across the bus.
        cl_buffer_ =
            cl::Buffer(interop.context, CL_MEM_READ_WRITE | (in_place_ ? CL_MEM_ALLOC_HOST_PTR : 0), bytes);
    }

    ~MirroredMemory() override { unmap(interop_, cl_buffer_, result_, mapped_); }

    cl_mem acquire(Batch& /*batch*/, bool gl_wrote) override {
        check_cl("clEnqueueUnmapMemObject", unmap(interop_, cl_buffer_, result_, mapped_));
        if (gl_wrote) {
            void* target = map(CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, nullptr);
            copy_with_gl(interop_.gl.GetBufferSubData, target);
            interop_.queue.enqueueUnmapMemObject(cl_buffer_, target);
        }
        return cl_buffer_();
    }

    void release(Batch& /*batch*/, bool cl_wrote) override {
        // GL may not have fetched the result of an earlier release.
        gl_is_stale_ = gl_is_stale_ || cl_wrote;
        if (gl_is_stale_) result_ = map(CL_FALSE, CL_MAP_READ, &mapped_);
        interop_.queue.flush();
    }

    void wait() override {
        if (!gl_is_stale_) return;
        mapped_.wait();
        copy_with_gl(interop_.gl.BufferSubData, result_);
        gl_is_stale_ = false;
    }

    [[nodiscard]] GlBufferRange gl_object() const override { return {gl_buffer_.name()}; }

private:
    void* map(cl_bool blocking, cl_map_flags flags, cl::Event* done) {
        if (!in_place_) interop_.bytes_copied += bytes_;
        return interop_.queue.enqueueMapBuffer(cl_buffer_, blocking, flags, 0, bytes_, nullptr, done);
    }

    void copy_with_gl(auto sub_data, void* mapping) {
        const BoundBuffer bound(interop_.gl, GL_COPY_WRITE_BUFFER, gl_buffer_.name());
        sub_data(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(bytes_), mapping);
        interop_.bytes_copied += bytes_;
    }

    Interop& interop_;
    std::size_t bytes_;
    GlBuffer gl_buffer_;
    bool in_place_;
    cl::Buffer cl_buffer_;
    bool gl_is_stale_ = false;
    void* result_ = nullptr;
    cl::Event mapped_;
};

std::unique_ptr<SharedMemory> share_through_host(Interop& interop, std::size_t bytes) {
    if (!interop.wraps_gl_memory) return std::make_unique<MirroredMemory>(interop, bytes);
    try {
        return std::make_unique<WrappedMemory>(interop, bytes);
    } catch (const cl::Error&) {  // The driver cannot pin GL's memory, or not so much of it.
        return std::make_unique<MirroredMemory>(interop, bytes);
    }
}

}  // namespace

const Strategy copy_strategy{
    .name = "copy",
    .summary = "through host memory",
    .why_unavailable = [](const Interop&) { return Problem{}; },
    .share_buffer = share_through_host,
};

}  // namespace clgl
