// What the host back end and its compiled kernels agree on. Read as C++ and as C++ for OpenCL.
#pragma once

namespace clgl::host {

using Count = decltype(sizeof 0);

// Plain arrays, since kernels have no standard library.
struct Group {
    Count id[3];
    Count size[3];
    const void* const* arguments;  ///< Each points to a value: a scalar, or the address of memory.
    Count barrier;  ///< The address of a `void ()` function: OpenCL structs cannot hold function pointers.
};

/// Runs the group's work-items in turn from number `first`, and stops after one that met a barrier.
/// Kernel NAME is exported as clgl_kernel_NAME.
using KernelEntry = void (*)(const Group* group, Count first);

}  // namespace clgl::host
