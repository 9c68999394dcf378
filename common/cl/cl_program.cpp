#include "cl_program.hpp"

#include "cl_errors.hpp"

namespace clgl {

cl::Program build_program(const cl::Context& context, const cl::Device& device, const std::string& source,
                          const std::string& options) {
    cl::Program program(context, source);
    const cl_int result = clBuildProgram(program(), 1, &device(), options.c_str(), nullptr, nullptr);
    if (result == CL_BUILD_PROGRAM_FAILURE) {
        throw Error(Fault::bad_input, program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device), result);
    }
    check_cl("clBuildProgram", result);
    return program;
}

}  // namespace clgl
