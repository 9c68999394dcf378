// Builds OpenCL C.
#pragma once

#include <string>

#include "cl_api.hpp"

namespace clgl {

/// A mistake in the source throws Fault::bad_input with the compiler's log as its message.
cl::Program build_program(const cl::Context& context, const cl::Device& device, const std::string& source,
                          const std::string& options = "");

/// NVIDIA's compiler ignores #line, and counts the lines of what it calls "<kernel>". This mends its
/// log, and leaves those of other compilers as they are.
std::string follow_line_directives(const std::string& log, const std::string& source);

}  // namespace clgl
