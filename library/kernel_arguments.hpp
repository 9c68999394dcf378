// Sets a kernel's arguments, each checked against its parameter and converted where need be.
#pragma once

#include <string_view>

#include "interop.hpp"
#include "kernel_signature.hpp"

namespace clgl {

/// Throws Fault::bad_input, naming the kernel, the parameter and what was given for it.
void set_arguments(const Interop& interop, const cl::Kernel& kernel, std::string_view name,
                   std::span<const KernelParameter> parameters, std::span<const Argument> arguments);

}  // namespace clgl
