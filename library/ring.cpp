#include "ring.hpp"

#include <algorithm>

#include "cl_errors.hpp"

namespace clgl {
namespace {

void observed(Observer* observer, Observer::Step step, const auto& work) {
    if (observer == nullptr) return work();
    const auto begin = Observer::Clock::now();
    work();
    observer->on_step(step, begin, Observer::Clock::now());
}

}  // namespace

Ring::Ring(Interop& interop, const Strategy& strategy, int depth,
           const std::function<std::unique_ptr<SharedMemory>()>& share)
    : interop_(interop), slots_(depth), batches_(strategy.batches) {
    for (Slot& slot : slots_) slot.memory = share();
}

Ring::~Ring() {
    // Nothing may still be running on the memory that is about to go.
    clFinish(interop_.queue());
}

cl_mem Ring::acquire(Access access) {
    require_idle();
    cl_mem memory = nullptr;
    observed(interop_.observer, Observer::Step::acquire, [&] {
        before_acquire(access);
        done_in_gl();
        const int next = access == Access::write ? (newest_ + 1) % depth() : newest_;
        Slot& slot = slots_[next];
        memory = slot.memory->acquire(std::exchange(slot.gl_wrote, false) && access != Access::write);
        newest_ = next;
    });
    held_ = access;
    if (access != Access::read) {
        unshown_ = access == Access::write ? std::min(unshown_ + 1, depth()) : std::max(unshown_, 1);
        filling_ = filling_ && unshown_ < depth();
        has_contents_ = true;
        ++version_;
    }
    return memory;
}

void Ring::release() noexcept {
    const bool cl_wrote = std::exchange(held_, std::nullopt) != Access::read;
    try {
        observed(interop_.observer, Observer::Step::release,
                 [&] { slots_[newest_].memory->release(cl_wrote); });
        slots_[newest_].released = true;
    } catch (...) {
        release_failure_ = std::current_exception();
    }
}

void Ring::advance() {
    require_idle();
    if (unshown_ == 0) return;
    done_in_gl();
    if (--unshown_ == 0) filling_ = true;
    ++version_;
    shown();
}

bool Ring::wants_frame() const {
    // A GPU that runs both APIs loses about 0.3 ms each time it turns from one to the other and back.
    // Filling the whole ring, then drawing all of it, pays that once instead of once a frame.
    if (batches_) return filling_;
    // Otherwise OpenCL stays one frame ahead, and a third slot gives GL time to finish reading.
    return unshown_ < std::min(depth(), 2);
}

void Ring::require_idle() {
    if (held_) throw Error(Fault::bad_input, "the shared object is still acquired: end that scope first");
    if (release_failure_) std::rethrow_exception(std::exchange(release_failure_, nullptr));
}

GlBufferRange Ring::shown() {
    return lend_to_gl(slots_[(newest_ + depth() - unshown_) % depth()]);
}

GlBufferRange Ring::newest() {
    return lend_to_gl(slots_[newest_]);
}

GlBufferRange Ring::newest_for_writing() {
    const GlBufferRange object = newest();
    slots_[newest_].gl_wrote = true;
    has_contents_ = true;
    ++version_;
    return object;
}

GlBufferRange Ring::lend_to_gl(Slot& slot) {
    require_idle();
    if (slot.released) {
        observed(interop_.observer, Observer::Step::wait, [&] { slot.memory->wait(); });
        if (size().empty()) slot.memory->prepare_host_reads();  // Only a picture has a size.
    }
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
