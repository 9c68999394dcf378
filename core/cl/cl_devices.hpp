// Lists the OpenCL devices and finds the ones that a user named.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cl_api.hpp"
#include "device_selection.hpp"

namespace clgl {

namespace icd {
/// Makes icd::driver call the loader. Code above the loader needs that before it uses device_match.hpp,
/// known_defects.hpp or icd.hpp; list_devices sees to it.
void use_loader();
}  // namespace icd

struct DeviceEntry {
    cl::Device device;
    cl::Platform platform;
    int platform_index = 0;
    int device_index = 0;  ///< Within its platform.
    std::string platform_name;
    std::string name;
    cl_device_type type = 0;
};

/// Every device of every platform, in the loader's order. Empty where no driver is installed.
std::vector<DeviceEntry> list_devices();

/// The devices that `--platform` and `--device` select, fastest first (see speed_rank); never none.
/// Each is an index, or any part of a name in any letter case; `device` may also be cpu, gpu or
/// accelerator. An empty text selects all. Throws, listing what there is, when nothing matches.
std::vector<DeviceEntry> select_devices(std::string_view platform, std::string_view device);

/// Whether a space-separated extension list holds exactly this name.
bool lists_extension(std::string_view extensions, std::string_view name);
bool has_extension(const cl::Device& device, std::string_view name);

}  // namespace clgl
