// Says what the layer decides and why it refuses, when CLGL_LAYER_LOG is set.
#pragma once

#include <CL/cl.h>
#include <fmt/core.h>

#include <clgl/error.hpp>
#include <cstdlib>
#include <string_view>

namespace clgl::layer {

inline void log(std::string_view message) {
    static const bool wanted = std::getenv("CLGL_LAYER_LOG") != nullptr;
    if (wanted) fmt::print(stderr, "clgl layer: {}\n", message);
}

/// Logs a failure, and returns its OpenCL error code.
inline cl_int report(const std::exception& failure) {
    cl_int code = CL_OUT_OF_HOST_MEMORY;
    if (const auto* error = dynamic_cast<const Error*>(&failure)) {
        code = error->code() != 0 ? error->code() : CL_OUT_OF_RESOURCES;
    }
    log(fmt::format("error {}: {}", code, failure.what()));
    return code;
}

}  // namespace clgl::layer
