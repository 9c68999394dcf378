// Turns OpenCL's error codes into messages that name the call, the code and the cause.
#pragma once

#include <clgl/error.hpp>
#include <string>
#include <string_view>

#include "cl_api.hpp"

namespace clgl {

/// For example "clCreateBuffer failed with CL_INVALID_BUFFER_SIZE (-61): the size is 0 or beyond...".
Error cl_failure(std::string_view call, cl_int code);

/// Whether a specification defines this error code.
bool is_documented(cl_int code);

/// For calls that the C++ wrappers lack.
inline void check_cl(std::string_view call, cl_int code) {
    if (code != CL_SUCCESS) throw cl_failure(call, code);
}

/// Runs `work`, and turns the wrappers' cl::Error into our Error.
template <typename Work>
decltype(auto) naming_cl_errors(Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const cl::Error& error) {
        throw cl_failure(error.what(), error.err());
    }
}

}  // namespace clgl
