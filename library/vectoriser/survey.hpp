// What a kernel does, read from Clang's unoptimised output.
#pragma once

#include "ir.hpp"

namespace clgl::vectoriser {

/// Of a function together with all that it calls.
struct Footprint {
    double instructions = 0;   ///< Roughly, once all is inlined.
    double private_bytes = 0;  ///< Once all is inlined.
    double stack_bytes = 0;    ///< Along the deepest chain of calls.
};

/// Recursion, which OpenCL C forbids, throws Fault::bad_input with its file and line.
Footprint footprint(const ir::Module& module, std::string_view kernel);

/// Why the kernel would not be the same if one work-item did the work of many; empty if it would.
std::string reason_to_leave(const ir::Module& module, std::string_view kernel);

}  // namespace clgl::vectoriser
