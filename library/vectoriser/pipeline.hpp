// From a kernel in Clang's output to vectorised bitcode: LLVM's passes, and our steps between them.
#pragma once

#include "ir.hpp"

namespace clgl::vectoriser {

struct Bitcode {
    std::string bytes;
    /// What still runs one pixel at a time, and why. Usually empty.
    std::string serial_part;
};

/// `triple` is the driver's own. Throws a Refusal.
Bitcode vectorise_kernel(const ir::Module& program, const std::string& kernel, const std::string& triple);

}  // namespace clgl::vectoriser
