// How the contents of one GL object get into an OpenCL memory object, and back.
#pragma once

#include <span>

#include "command_chain.hpp"
#include "gl_store.hpp"

namespace clgl {

class ExternalMemory;

enum class Direction { to_cl, to_gl };

/// An OpenCL buffer or image of a shape.
struct ShapedMemory {
    icd::Owned<cl_mem> memory;
    icd::Owned<cl_mem> texture_buffer;  ///< The buffer behind the image of a buffer texture.

    /// What copies and maps work on.
    [[nodiscard]] cl_mem storage() const { return texture_buffer ? texture_buffer.get() : memory.get(); }
};

/// With `host`, OpenCL is to use that memory.
ShapedMemory create_memory(cl_context context, cl_mem_flags flags, const Shape& shape, void* host = nullptr);

/// `transfer_now` does the whole job. Where that cannot wait, there are three steps: OpenCL opens staging
/// memory to GL; once it has, a thread with a GL context copies between that and the GL object; then
/// OpenCL closes it. Opening and closing may take no command at all.
class Transfer {
public:
    explicit Transfer(std::unique_ptr<GlStore> store) : store_(std::move(store)) {}
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;
    virtual ~Transfer() = default;

    [[nodiscard]] GlStore& store() const { return *store_; }
    [[nodiscard]] const Shape& shape() const { return store_->shape(); }

    /// Makes the buffer or image that kernels get. It may use the transfer's memory, so it must go first.
    virtual icd::Owned<cl_mem> create_memory(cl_context context, cl_mem_flags flags);
    /// Whether that works in host memory which goes with this transfer.
    [[nodiscard]] bool lends_host_memory() const { return host_memory_ != nullptr; }

    virtual Staging open(icd::CommandChain& chain, Direction direction) = 0;
    /// Follows the store's `verify`. Returns the number of bytes that it copied. Another GL context sees the
    /// result only after a glFinish.
    virtual std::size_t copy(ShaderCopier& copier, const Staging& staging, Direction direction);
    virtual void close(icd::CommandChain& /*chain*/, const Staging& /*staging*/) {}

    /// False where `copy` is sure to do nothing.
    [[nodiscard]] virtual bool needs_gl(Direction /*direction*/) const { return true; }
    /// The memory that both APIs import, where the copies stay on the GPU; otherwise null. Kernels need an
    /// ExternalMemory::acquire of it, unless a transfer to OpenCL came before.
    [[nodiscard]] virtual ExternalMemory* imported() const { return nullptr; }

protected:
    std::unique_ptr<GlStore> store_;
    void* host_memory_ = nullptr;  ///< What OpenCL is to use, if not memory of its own.
    cl_mem storage_ = nullptr;     ///< What OpenCL copies and maps. See ShapedMemory::storage.

private:
    icd::Owned<cl_mem> texture_buffer_;
};

enum class Pinning {
    off,
    /// Where both APIs keep a buffer in host memory, OpenCL is given GL's own. See GlStore::pin.
    allowed,
};

/// Through mapped OpenCL memory. It works with any device. The store's format must have been chosen.
std::unique_ptr<Transfer> make_host_transfer(const Gl& gl, cl_context context, std::unique_ptr<GlStore> store,
                                             Pinning pinning);

/// Through GPU memory that both APIs import. Where they are not on one GPU or cannot import, the result is
/// null; where the allocation fails, it throws. Either way, `store` is left as it was.
std::unique_ptr<Transfer> make_device_transfer(const Gl& gl, cl_context context,
                                               std::unique_ptr<GlStore>& store);

/// Transfers them all, once their stores have been verified, in the chain's queue and in the current GL
/// context, and returns the bytes copied. A GPU switches between the APIs once. Later commands of that queue,
/// or of that context, see the result. It may block until all that the chain waits for is done.
std::size_t transfer_now(ShaderCopier& copier, icd::CommandChain& chain, std::span<Transfer* const> all,
                         Direction direction);

}  // namespace clgl
