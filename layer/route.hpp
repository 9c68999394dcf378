// How the contents of one shared object travel between GL and OpenCL.
#pragma once

#include "command_chain.hpp"
#include "context.hpp"
#include "gl_store.hpp"

namespace clgl::layer {

enum class Direction { to_cl, to_gl };

/// A journey has three steps. OpenCL opens staging memory to GL; once it has, the worker copies between
/// that and the GL object; then OpenCL closes it. Opening and closing may take no command at all.
/// A route is destroyed on the worker.
class Route {
public:
    explicit Route(std::unique_ptr<GlStore> store) : store_(std::move(store)) {}
    Route(const Route&) = delete;
    Route& operator=(const Route&) = delete;
    virtual ~Route() = default;

    [[nodiscard]] const Shape& shape() const { return store_->shape(); }

    /// Makes the OpenCL buffer or image that the program gets.
    virtual Owned<cl_mem> create_memory(cl_context context, cl_mem_flags flags);
    /// Keeps that memory alive through a journey, which may outlast the program's references.
    [[nodiscard]] Owned<cl_mem> hold_memory() const { return retained(memory_); }

    virtual Staging open(CommandChain& chain, Direction direction) = 0;
    /// Runs on the worker, and returns the number of bytes that it copied.
    virtual size_t copy(const Gl& /*gl*/, const Staging& staging, Direction direction) {
        direction == Direction::to_cl ? store_->read(staging) : store_->write(staging);
        return shape().bytes();
    }
    virtual void close(CommandChain& /*chain*/, const Staging& /*staging*/) {}

    /// False where `copy` is sure to do nothing.
    [[nodiscard]] virtual bool needs_worker(Direction /*direction*/) const { return true; }

protected:
    std::unique_ptr<GlStore> store_;
    void* host_memory_ = nullptr;  ///< What OpenCL is to use, if not memory of its own.
    cl_mem memory_ = nullptr;      ///< The program's references keep it, and with it this route, alive.

private:
    Owned<cl_mem> texture_buffer_;  ///< For a buffer texture, `memory_` is this buffer behind the image.
};

/// Through mapped OpenCL memory. It works with any device. Runs on the worker.
std::unique_ptr<Route> make_host_route(const Context& context, std::unique_ptr<GlStore> store);

/// Through GPU memory that both APIs import. Where they are not on one GPU, or cannot import, the result
/// is null and `store` is left as it was. Runs on the worker.
std::unique_ptr<Route> make_card_route(const Gl& gl, const Context& context, std::unique_ptr<GlStore>& store);

}  // namespace clgl::layer
