// Finds and loads the back ends and the ladder's kernels, which live in bin/../lib/clgl.
#pragma once

#include <clgl/hal.hpp>
#include <filesystem>

namespace clgl::bringup {

/// One of ours: "opencl", "host" or "level-zero". Throws, saying what to install, if it cannot be loaded.
const hal::Backend& backend_for_api(const std::string& api);
/// A user's own. Throws Fault::bad_input if the file is not a back end.
const hal::Backend& backend_from_file(const std::filesystem::path& file);

hal::Program ladder_program();

/// The devices of every Level Zero driver. Empty where the back end, the loader or a driver is missing.
std::vector<hal::DeviceInfo> list_level_zero_devices();

}  // namespace clgl::bringup
