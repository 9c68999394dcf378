#include "ring.hpp"

#include "gl_state.hpp"

namespace clgl {

Ring::Ring(Interop& interop, const Strategy& strategy, std::size_t bytes, int depth)
    : Ring(interop, strategy, bytes, depth, [&] { return strategy.share_buffer(interop, bytes); }) {}

Ring::Ring(Interop& interop, const Strategy& strategy, std::size_t bytes, int depth,
           const std::function<std::unique_ptr<SharedMemory>()>& share)
    : interop_(interop), bytes_(bytes), pacing_(depth, strategy.batches), slots_(depth) {
    for (Slot& slot : slots_) slot.memory = share();
}

Ring::~Ring() {
    // Nothing may still be running on the memory that is about to go.
    clFinish(interop_.queue());
}

cl_mem Ring::acquire(Batch& batch, Access access) {
    if (access == Access::write) pacing_.start_frame();
    if (access == Access::read_write) pacing_.change_newest();
    if (access != Access::read) {
        has_contents_ = true;
        ++version_;
    }
    Slot& slot = slots_[pacing_.newest()];
    if (std::exchange(slot.gl_uses, false)) slot.memory->done_before_acquire();
    done_in_gl();
    return slot.memory->acquire(batch, std::exchange(slot.gl_wrote, false) && access != Access::write);
}

void Ring::release(Batch& batch, Access access) {
    Slot& slot = slots_[pacing_.newest()];
    slot.memory->release(batch, access != Access::read);
    slot.released = true;
}

void Ring::advance() {
    require_idle();
    if (!pacing_.advance()) return;
    done_in_gl();
    ++version_;
    shown();
}

std::shared_ptr<Ring> Ring::moved_to(const Strategy& strategy) {
    auto moved = std::make_shared<Ring>(interop_, strategy, bytes_, pacing_.depth());
    if (has_contents_) {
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

GlBufferRange Ring::shown() {
    return lend_to_gl(slots_[pacing_.shown()]);
}

GlBufferRange Ring::newest() {
    return lend_to_gl(slots_[pacing_.newest()]);
}

GlBufferRange Ring::newest_for_writing() {
    const GlBufferRange object = newest();
    slots_[pacing_.newest()].gl_wrote = true;
    has_contents_ = true;
    ++version_;
    return object;
}

GlBufferRange Ring::lend_to_gl(Slot& slot) {
    require_idle();
    if (slot.released) observed(interop_.observer, Observer::Step::wait, [&] { slot.memory->wait(); });
    slot.released = false;
    slot.gl_uses = true;
    return slot.memory->gl_object();
}

void Ring::done_in_gl() {
    for (Slot& slot : slots_) {
        if (std::exchange(slot.gl_uses, false)) slot.memory->done_in_gl();
    }
}

}  // namespace clgl
