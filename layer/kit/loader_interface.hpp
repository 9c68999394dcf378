// What any layer owes the OpenCL loader. A layer defines the first two functions.
#pragma once

#include <CL/cl_icd.h>

#include <clgl/export.hpp>

namespace clgl::layer {

/// The layer's own functions. Entries that it leaves alone are null.
const cl_icd_dispatch& hook_table();
const char* layer_name();

/// Whether a loader has taken this library as a layer.
bool loaded_as_layer();

}  // namespace clgl::layer
