// The OpenCL loader, and where it looks for drivers. Nothing here runs a driver's code.
#pragma once

#include "child.hpp"

namespace clgl::doctor {

/// Fills in `loader`, and the names of the `layers` and `drivers`.
void inspect_loader(Report& report, const Options& options);

/// Makes any loader see this driver library and no other.
Environment only_driver(const std::string& library);

/// The file that a handle from dlopen stands for.
std::string library_path(void* library);

/// Empty if it is not set.
std::string variable(const char* name);

}  // namespace clgl::doctor
