// Runs a program on an imitated driver. profile.cpp lists the faults and the stacks. It needs a loader
// that has layers, of which the last in the list is the nearest to the program.
#pragma once

#include "process.hpp"

namespace clgl::test {

/// The driver seems to share natively, and the program has no sharing layer to fall back on.
inline Words fault_environment(std::string faults) {
    return {"OPENCL_LAYERS=" + built("lib/libclgl_layer.so") + ':' + built("lib/libclgl_fault_layer.so"),
            "CLGL_FAULT=" + std::move(faults)};
}

/// Likewise, but the program's own sharing layer lies above the faults, as it would above a real driver.
inline Words driver_environment(std::string faults) {
    return {
        "OPENCL_LAYERS=" + built("lib/tests/driver-sharing.so") + ':' + built("lib/libclgl_fault_layer.so"),
        "CLGL_FAULT=" + std::move(faults)};
}

/// Likewise for a whole stack, with its GPUs in GL too. More faults may follow its name.
inline Words stack_environment(const std::string& stack) {
    Words environment = driver_environment(stack);
    environment.push_back("LD_PRELOAD=" + built("lib/tests/gl-gpus.so"));
    if (stack.starts_with("two-") || stack.starts_with("hybrid-"))
        environment.emplace_back("POCL_DEVICES=pthread pthread");
    return environment;
}

}  // namespace clgl::test
