// Joins a kernel with our built-ins (builtins/*.cl).
#pragma once

#include "ir.hpp"

namespace clgl::vectoriser {

/// The functions that the loop vectoriser replaces by a variant, whose name ends in "_8".
constexpr std::string_view wide_prefix = "clgl_wide_";
/// The lanes of those variants, and of the vectors in support.ll.
constexpr int vector_lanes = 8;

/// The same function, hidden in its module and marked to be inlined.
ir::Function inlined(ir::Function function);

/// Readies Clang's output to be mixed with another module's, by dropping what refers to numbered attribute
/// groups and to debug information.
ir::Module without_annotations(ir::Module module);

/// The kernel alone, with all that it calls marked to be inlined, and our built-ins in place of the driver's.
ir::Module link_kernel(const ir::Module& program, const std::string& kernel, const ir::Module& builtins);

/// Copies a function of `builtins`, and those that it calls, marked to be inlined. Wide ones are only
/// declared.
void add_builtin(ir::Module& module, std::string_view name, const ir::Module& builtins);

/// Before vectorising: declares the variant of each wide function.
void declare_variants(ir::Module& module, const ir::Module& builtins);

}  // namespace clgl::vectoriser
