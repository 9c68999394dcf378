// Shows the program only the device that the user chose, and shows it as a GPU if they asked for that.
#pragma once

#include <vector>

#include "device_match.hpp"
#include "driver.hpp"

namespace clgl::layer {

/// Whether the user chose a device, and so hid the others.
bool devices_are_hidden();
/// What the program gets when it asks for this type.
std::vector<cl_device_id> visible_devices(cl_platform_id platform, cl_device_type type = CL_DEVICE_TYPE_ALL);
/// `platform`; or, for null, the chosen device's, if there is one.
cl_platform_id platform_or_chosen(cl_platform_id platform);

/// Call it when the program found no device of this type. It names --as-gpu, once, if that would help.
void explain_missing_device(cl_device_type type);

}  // namespace clgl::layer
