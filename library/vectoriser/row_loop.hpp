// Writes the loop over a row of pixels around a kernel, in a shape that LLVM can vectorise.
//
// The loop vectoriser takes only innermost loops. So each region of the kernel (regions.hpp) gets a loop over
// lanes of its own, and runs for as long as any lane is waiting for it:
//
//     for (each group of lanes in the span) {
//         for (lane) { before the kernel's loop;  next[lane] = 1; }
//         while (any next[] is 1)
//             for (lane) if (next[lane] == 1) { the loop's body;  next[lane] = again ? 1 : 2; }
//         for (lane) if (next[lane] == 2) after it;
//     }
//
// Each lane runs its own instructions in their own order, whether or not LLVM then vectorises a loop.
#pragma once

#include "ir.hpp"

namespace clgl::vectoriser {

/// The pixels that one work-item of a vectorised kernel does.
constexpr int span = 256;

/// First step: puts an optimised kernel in an endless loop over columns, out of which LLVM can hoist all that
/// is the same for the whole row. Each lane gets its own private arrays.
void add_column_loop(ir::Module& module, const std::string& kernel, const ir::Module& builtins, int lanes);

/// Second step, after LLVM's reg2mem: replaces that loop by the loops above.
void add_lane_loops(ir::Module& module, const std::string& kernel, int lanes);

}  // namespace clgl::vectoriser
