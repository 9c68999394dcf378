// Completes a kernel that LLVM has vectorised.
#pragma once

#include "ir.hpp"

namespace clgl::vectoriser {

/// Defines the wide functions that it calls, and puts those of support.ll in place.
void link_vector_code(ir::Module& module, const std::string& kernel, const ir::Module& builtins);

}  // namespace clgl::vectoriser
