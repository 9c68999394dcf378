// Programs from SPIR-V, without linking the OpenCL 2.1 function that older loaders lack.
#pragma once

#include <string_view>

#include "cl_api.hpp"

namespace clgl {

/// clCreateProgramWithIL. `result` is CL_INVALID_OPERATION where the driver has no such function.
cl::Program create_from_spirv(const cl::Context& context, const cl::Device& device, std::string_view module,
                              cl_int& result);

}  // namespace clgl
