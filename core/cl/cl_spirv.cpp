#include "cl_spirv.hpp"

#include <CL/cl_icd.h>

namespace clgl {

cl::Program create_from_spirv(const cl::Context& context, const cl::Device& device, std::string_view module,
                              cl_int& result) {
    using Create = cl_program(CL_API_CALL*)(cl_context, const void*, std::size_t, cl_int*);
    const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
    auto create = reinterpret_cast<Create>(
        clGetExtensionFunctionAddressForPlatform(platform(), "clCreateProgramWithILKHR"));
    // cl_khr_icd puts the driver's dispatch table at the start of every object. Wine, which hands out no
    // extension function, passes on tables that cannot be called.
    const bool has_table =
        clGetExtensionFunctionAddressForPlatform(platform(), "clIcdGetPlatformIDsKHR") != nullptr;
    if (create == nullptr && has_table && platform.getInfo<CL_PLATFORM_VERSION>() >= "OpenCL 2.1")
        create = reinterpret_cast<Create>(
            (*reinterpret_cast<const cl_icd_dispatch* const*>(context()))->clCreateProgramWithIL);
    result = CL_INVALID_OPERATION;
    return cl::Program(create != nullptr ? create(context(), module.data(), module.size(), &result)
                                         : nullptr);
}

}  // namespace clgl
