#include "khronos_memory.hpp"

namespace clgl {

cl_mem KhronosMemory::acquire(Batch& batch, bool /*gl_wrote*/) {
    // Keeps the host from running ahead of the frames in flight.
    if (released_() != nullptr) released_.wait();
    batch.khronos.push_back(this);
    return shared_();
}

void KhronosMemory::release(Batch& batch, bool /*cl_wrote*/) {
    batch.khronos.push_back(this);
}

void KhronosMemory::wait() {
    if (!gl_waits_by_itself_ && released_() != nullptr) released_.wait();
}

void KhronosMemory::acquire_together(Interop& interop, std::span<KhronosMemory* const> all) {
    if (all.empty()) return;
    // GL must be done with the objects. cl_khr_gl_event makes the acquire see to that.
    if (!interop.implicit_sync) interop.gl.Finish();
    const std::vector<cl::Memory> objects = handles(all);
    interop.queue.enqueueAcquireGLObjects(&objects);
}

void KhronosMemory::release_together(Interop& interop, std::span<KhronosMemory* const> all) {
    if (all.empty()) return;
    const std::vector<cl::Memory> objects = handles(all);
    cl::Event released;
    interop.queue.enqueueReleaseGLObjects(&objects, nullptr, &released);
    interop.queue.flush();
    // With cl_khr_gl_event, the next commands of the GL context that is current wait for the release.
    const bool implicit = interop.implicit_sync && interop.gl.is_current();
    for (KhronosMemory* memory : all) {
        memory->released_ = released;
        memory->gl_waits_by_itself_ = implicit;
    }
}

std::vector<cl::Memory> KhronosMemory::handles(std::span<KhronosMemory* const> all) {
    std::vector<cl::Memory> objects;
    objects.reserve(all.size());
    for (const KhronosMemory* memory : all) objects.push_back(memory->shared_);
    return objects;
}

}  // namespace clgl
