// What this process uses of the machine.
#pragma once

namespace clgl {

/// Of all threads, since the process began.
double cpu_milliseconds();

/// The most memory that was resident since forget_peak_memory.
double peak_memory_mib();
void forget_peak_memory();

/// Gives the system the memory that the allocator has kept for reuse.
void return_freed_memory();

}  // namespace clgl
