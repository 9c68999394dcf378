#include "buffer_ring.hpp"

#include "gl_state.hpp"

namespace clgl {

BufferRing::BufferRing(Interop& interop, const Strategy& strategy, std::size_t bytes, int depth)
    : Ring(interop, strategy, depth, [&] { return strategy.share_buffer(interop, bytes); }), bytes_(bytes) {}

std::unique_ptr<Ring> BufferRing::moved_to(const Strategy& strategy) {
    auto moved = std::make_unique<BufferRing>(interop_, strategy, bytes_, depth());
    if (has_contents()) {
        const Gl& gl = interop_.gl;
        const GlBufferRange from = newest();
        const GlBufferRange to = moved->newest_for_writing();
        const BoundBuffer source(gl, GL_COPY_READ_BUFFER, from.name);
        const BoundBuffer target(gl, GL_COPY_WRITE_BUFFER, to.name);
        gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(from.offset),
                             static_cast<GLintptr>(to.offset), static_cast<GLsizeiptr>(bytes_));
    }
    return moved;
}

}  // namespace clgl
