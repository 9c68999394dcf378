// Runs a program on a driver that seems to share natively, and has one fault.
#pragma once

#include "process.hpp"

namespace clgl::test {

/// The faults are listed in fault_layer.cpp. It needs a loader that has layers.
inline Words fault_environment(std::string fault) {
    // The last layer in the list is the nearest to the program.
    return {"OPENCL_LAYERS=" + built("lib/libclgl_layer.so") + ':' + built("lib/libclgl_fault_layer.so"),
            "CLGL_FAULT=" + std::move(fault)};
}

}  // namespace clgl::test
