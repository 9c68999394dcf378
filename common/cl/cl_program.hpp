// Builds OpenCL C.
#pragma once

#include <string>

#include "cl_api.hpp"

namespace clgl {

/// A mistake in the source throws Fault::bad_input with the compiler's log as its message.
cl::Program build_program(const cl::Context& context, const cl::Device& device, const std::string& source,
                          const std::string& options = "");

/// The compiler's messages, at the places that the source's #line directives give.
std::string build_log(const cl::Program& program, const cl::Device& device);

/// NVIDIA's compiler ignores #line, and counts the lines of what it calls "<kernel>". This mends its log.
std::string follow_line_directives(const std::string& log, const std::string& source);

}  // namespace clgl
