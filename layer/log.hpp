// What the layer says on stderr.
#pragma once

#include <CL/cl.h>
#include <fmt/core.h>

#include <clgl/error.hpp>
#include <cstdio>
#include <string_view>

#include "settings.hpp"

namespace clgl::layer {

/// For what the user must hear even without CLGL_LAYER_LOG. A closed stderr is no failure of the program's.
inline void warn(std::string_view message) {
    std::fputs(fmt::format("clgl layer: {}\n", message).c_str(), stderr);
}

/// A decision, or a mistake of the program's.
inline void log(std::string_view message) {
    if (settings().log) warn(message);
}

/// Logs why `call` failed, and returns its OpenCL error code.
inline cl_int report(std::string_view call, const std::exception& failure) {
    cl_int code = CL_OUT_OF_HOST_MEMORY;
    if (const auto* error = dynamic_cast<const Error*>(&failure)) {
        code = error->code() != 0 ? error->code() : CL_OUT_OF_RESOURCES;
    }
    log(fmt::format("{}: error {}: {}", call, code, failure.what()));
    return code;
}

}  // namespace clgl::layer
