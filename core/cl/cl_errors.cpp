#include "cl_errors.hpp"

#include <CL/cl_gl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgl {
namespace {

struct KnownCode {
    cl_int code;
    std::string_view name;
    std::string_view cause;  ///< Empty where the name says it all.
};

#define CLGL_CODE(name, cause) \
    KnownCode {                \
        name, #name, cause     \
    }
constexpr std::array known_codes{
    CLGL_CODE(CL_DEVICE_NOT_FOUND, "the platform has no such device"),
    CLGL_CODE(CL_DEVICE_NOT_AVAILABLE, ""),
    CLGL_CODE(CL_COMPILER_NOT_AVAILABLE, "the driver cannot compile kernels"),
    CLGL_CODE(CL_MEM_OBJECT_ALLOCATION_FAILURE, "the device is out of memory"),
    CLGL_CODE(CL_OUT_OF_RESOURCES, "the device is out of resources, or a kernel crashed"),
    CLGL_CODE(CL_OUT_OF_HOST_MEMORY, "the host is out of memory"),
    CLGL_CODE(CL_PROFILING_INFO_NOT_AVAILABLE, ""),
    CLGL_CODE(CL_MEM_COPY_OVERLAP, ""),
    CLGL_CODE(CL_IMAGE_FORMAT_MISMATCH, ""),
    CLGL_CODE(CL_IMAGE_FORMAT_NOT_SUPPORTED, "the device lacks this image format"),
    CLGL_CODE(CL_BUILD_PROGRAM_FAILURE, ""),
    CLGL_CODE(CL_MAP_FAILURE, ""),
    CLGL_CODE(CL_MISALIGNED_SUB_BUFFER_OFFSET, ""),
    CLGL_CODE(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, ""),
    CLGL_CODE(CL_COMPILE_PROGRAM_FAILURE, ""),
    CLGL_CODE(CL_LINKER_NOT_AVAILABLE, ""),
    CLGL_CODE(CL_LINK_PROGRAM_FAILURE, ""),
    CLGL_CODE(CL_DEVICE_PARTITION_FAILED, ""),
    CLGL_CODE(CL_KERNEL_ARG_INFO_NOT_AVAILABLE, ""),
    CLGL_CODE(CL_INVALID_VALUE, ""),
    CLGL_CODE(CL_INVALID_DEVICE_TYPE, ""),
    CLGL_CODE(CL_INVALID_PLATFORM, ""),
    CLGL_CODE(CL_INVALID_DEVICE, ""),
    CLGL_CODE(CL_INVALID_CONTEXT,
              "the objects belong to different contexts, or the context was not made for GL sharing"),
    CLGL_CODE(CL_INVALID_QUEUE_PROPERTIES, ""),
    CLGL_CODE(CL_INVALID_COMMAND_QUEUE, ""),
    CLGL_CODE(CL_INVALID_HOST_PTR, ""),
    CLGL_CODE(CL_INVALID_MEM_OBJECT, ""),
    CLGL_CODE(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, ""),
    CLGL_CODE(CL_INVALID_IMAGE_SIZE, "the image is beyond the device's size limit"),
    CLGL_CODE(CL_INVALID_SAMPLER, ""),
    CLGL_CODE(CL_INVALID_BINARY, ""),
    CLGL_CODE(CL_INVALID_BUILD_OPTIONS, ""),
    CLGL_CODE(CL_INVALID_PROGRAM, ""),
    CLGL_CODE(CL_INVALID_PROGRAM_EXECUTABLE, ""),
    CLGL_CODE(CL_INVALID_KERNEL_NAME, "the program has no kernel of that name"),
    CLGL_CODE(CL_INVALID_KERNEL_DEFINITION, ""),
    CLGL_CODE(CL_INVALID_KERNEL, ""),
    CLGL_CODE(CL_INVALID_ARG_INDEX, ""),
    CLGL_CODE(CL_INVALID_ARG_VALUE, ""),
    CLGL_CODE(CL_INVALID_ARG_SIZE, "an argument does not have the kernel parameter's type"),
    CLGL_CODE(CL_INVALID_KERNEL_ARGS, "a kernel argument was not set"),
    CLGL_CODE(CL_INVALID_WORK_DIMENSION, ""),
    CLGL_CODE(CL_INVALID_WORK_GROUP_SIZE, ""),
    CLGL_CODE(CL_INVALID_WORK_ITEM_SIZE, ""),
    CLGL_CODE(CL_INVALID_GLOBAL_OFFSET, ""),
    CLGL_CODE(CL_INVALID_EVENT_WAIT_LIST, ""),
    CLGL_CODE(CL_INVALID_EVENT, ""),
    CLGL_CODE(CL_INVALID_OPERATION, "the driver does not allow this here"),
    CLGL_CODE(CL_INVALID_GL_OBJECT,
              "the GL object is missing, incomplete or of a kind the driver cannot share"),
    CLGL_CODE(CL_INVALID_BUFFER_SIZE, "the size is 0 or beyond the device's limit"),
    CLGL_CODE(CL_INVALID_MIP_LEVEL, ""),
    CLGL_CODE(CL_INVALID_GLOBAL_WORK_SIZE, ""),
    CLGL_CODE(CL_INVALID_PROPERTY, ""),
    CLGL_CODE(CL_INVALID_IMAGE_DESCRIPTOR, ""),
    CLGL_CODE(CL_INVALID_COMPILER_OPTIONS, ""),
    CLGL_CODE(CL_INVALID_LINKER_OPTIONS, ""),
    CLGL_CODE(CL_INVALID_DEVICE_PARTITION_COUNT, ""),
    CLGL_CODE(CL_INVALID_PIPE_SIZE, ""),
    CLGL_CODE(CL_INVALID_DEVICE_QUEUE, ""),
    CLGL_CODE(CL_INVALID_SPEC_ID, ""),
    CLGL_CODE(CL_MAX_SIZE_RESTRICTION_EXCEEDED, ""),
    CLGL_CODE(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, "the driver cannot use this GL context"),
    CLGL_CODE(CL_PLATFORM_NOT_FOUND_KHR, "no OpenCL driver is installed"),
};
#undef CLGL_CODE

}  // namespace

bool is_documented(cl_int code) {
    return std::ranges::count(known_codes, code, &KnownCode::code) > 0;
}

Error cl_failure(std::string_view call, cl_int code) {
    const auto* found = std::ranges::find(known_codes, code, &KnownCode::code);
    const KnownCode known = found != known_codes.end() ? *found : KnownCode{code, "an undocumented code", ""};
    return {Fault::failed,
            fmt::format("{} failed with {} ({}){}{}", call, known.name, code, known.cause.empty() ? "" : ": ",
                        known.cause),
            code};
}

}  // namespace clgl
