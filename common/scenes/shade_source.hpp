// Makes whole kernels of a user's file that defines shade(). docs/kernels.md describes such a file.
#pragma once

#include "kernel_file.hpp"
#include "parameters.hpp"

namespace clgl {

/// Whether the text has a shade() and no kernel of its own.
bool is_shade_file(const KernelFile& file);

/// What a file asks of the host, besides a call of shade().
struct ShadeInterface {
    /// From `#pragma clgl parameter`. The kernels take their values in this order, four bytes each.
    std::vector<Parameter> parameters;
    /// It defines next_state and calls our state_at. Only then do those names mean anything.
    bool keeps_state = false;
};

/// Reads the file and its headers. A malformed parameter throws Fault::bad_input, with its file and line.
ShadeInterface shade_interface(const KernelFile& file);

/// For a clgl::Program. It has the kernel clgl_shade and, with state, clgl_next_state: see kernels/shade.h.
std::string shade_source(const KernelFile& file, const ShadeInterface& wants);

/// The same with all that Program would put in front, for a compiler outside any session.
std::string standalone_shade_source(const KernelFile& file);

}  // namespace clgl
