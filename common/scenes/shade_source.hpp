// Makes a whole kernel, named clgl_shade, of a user's file that defines shade().
#pragma once

#include "kernel_file.hpp"

namespace clgl {

/// Whether the text has a shade() and no kernel of its own.
bool is_shade_file(const KernelFile& file);

/// For a clgl::Program.
std::string shade_source(const KernelFile& file);

/// The same with all that Program would put in front, for a compiler outside any session.
std::string standalone_shade_source(const KernelFile& file);

}  // namespace clgl
