// Runs one work-group on the calling thread, with real barriers.
#pragma once

#include "kernel_abi.hpp"

namespace clgl::host {

/// Supplies `group.barrier`. A work-item that meets a barrier has 64 KiB of stack.
void run_work_group(KernelEntry entry, Group& group);

}  // namespace clgl::host
