// Builds OpenCL C.
#pragma once

#include <string>

#include "cl_api.hpp"

namespace clgl {

/// A mistake in the source throws Fault::bad_input with the compiler's log as its message.
cl::Program build_program(const cl::Context& context, const cl::Device& device, const std::string& source,
                          const std::string& options = "");

}  // namespace clgl
