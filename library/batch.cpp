#include "batch.hpp"

#include "external_memory.hpp"
#include "khronos_memory.hpp"
#include "transfer.hpp"

namespace clgl {

void Batch::acquire(Interop& interop) const {
    icd::CommandChain chain(interop.queue(), {});
    interop.bytes_copied += transfer_now(interop.shader_copier, chain, transfers, Direction::to_cl);
    ExternalMemory::acquire(chain, external);
    KhronosMemory::acquire_together(interop, khronos);
}

void Batch::release(Interop& interop) const {
    KhronosMemory::release_together(interop, khronos);
    icd::CommandChain chain(interop.queue(), {});
    ExternalMemory::release(chain, external);
    if (transfers.empty()) return;
    if (!interop.gl.is_current())
        throw Error(
            Fault::bad_input,
            "an acquire ended while the session's GL context was not current, so GL did not get its result");
    for (const Transfer* transfer : transfers) transfer->store().verify(interop.gl);
    interop.bytes_copied += transfer_now(interop.shader_copier, chain, transfers, Direction::to_gl);
}

}  // namespace clgl
