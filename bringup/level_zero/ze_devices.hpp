// Starts the Level Zero loader, lists its devices and finds the one that a user named.
#pragma once

#include <clgl/hal.hpp>

#include "ze_support.hpp"

namespace clgl::ze {

struct DeviceEntry {
    ze_driver_handle_t driver = nullptr;
    ze_device_handle_t device = nullptr;
    int driver_index = 0;
    int device_index = 0;  ///< Within its driver.
    ze_device_compute_properties_t limits{ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES};
    hal::DeviceInfo info;
};

/// Every device of every driver. Throws Fault::unsupported where there is none.
std::vector<DeviceEntry> list_devices();

/// Turns on the layers asked for. `platform` is a driver's index; `device` an index, a type or part of a
/// name.
DeviceEntry select_device(const hal::Options& options);

}  // namespace clgl::ze
