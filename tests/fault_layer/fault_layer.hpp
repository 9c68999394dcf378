// An OpenCL layer that stands in for other drivers. It hides a sharing layer below it, so that sharing
// looks native, and adds what profile.hpp chooses.
#pragma once

#include "driver.hpp"
#include "profile.hpp"

namespace clgl::fault {

using namespace icd;
using layer::Reply;

// Each part puts its own hooks into the table.
void hook_devices(cl_icd_dispatch& hooks);
void hook_sharing(cl_icd_dispatch& hooks);
void hook_memory(cl_icd_dispatch& hooks);

/// Null unless the profile is a stack.
const Gpu* gpu_of(cl_device_id device);
const Faults& faults_of(cl_device_id device);
const Faults& faults_of(cl_context context);
const Faults& faults_of(cl_command_queue queue);

/// As the program sees them.
std::vector<cl_device_id> devices_on(cl_platform_id platform);
/// A stack's platforms are made up. This is the one that the loader knows.
cl_platform_id real_platform(cl_platform_id platform);

/// Whether `name` is one of the sharing layer's own queries.
bool gives_layer_away(cl_uint name);

inline std::nullptr_t fail(cl_int code, cl_int* errcode_ret) {
    if (errcode_ret != nullptr) *errcode_ret = code;
    return nullptr;
}

}  // namespace clgl::fault
