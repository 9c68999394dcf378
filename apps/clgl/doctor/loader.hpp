// The OpenCL loader, and where it looks for drivers.
#pragma once

#include <cstdlib>

#include "child.hpp"

namespace clgl::doctor {

/// Fills in `loader`, and the names of the `layers` and `drivers`.
void inspect_loader(Report& report, const Options& options);

/// Makes any loader see this driver library and no other.
Environment only_driver(const std::string& library);

/// Runs in a child, because it makes the loader start. Empty if the loader does not say.
std::string ask_loader_name();

/// Empty if it is not set.
inline std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace clgl::doctor
