// Wine's OpenCL.dll refuses every callback, since a Linux driver cannot call Windows code.
#pragma once

#include <CL/cl_icd.h>

namespace clgl::layer {

/// Makes the callbacks of events and memory objects work in `table` where its own functions refuse them.
void supply_callbacks(cl_icd_dispatch& table);

}  // namespace clgl::layer
