// What the layer puts in place of the driver's functions.
#pragma once

#include "driver.hpp"
#include "entry_points.hpp"
#include "loader_interface.hpp"

namespace clgl::layer {

/// A hook reports failure by throwing. `errcode_ret` is already CL_SUCCESS when it runs.
namespace hook {
#define CLGL_DECLARE(name, count) decltype(::name) name;  // NOLINT(bugprone-macro-parentheses)
CLGL_HOOKED_FUNCTIONS(CLGL_DECLARE)
#undef CLGL_DECLARE
}  // namespace hook

/// Passes on what a Reply returned, with the cause if that is an error.
inline cl_int require_room(cl_int replied) {
    if (replied != CL_SUCCESS) refuse(replied, "param_value_size is too small for the answer");
    return replied;
}

}  // namespace clgl::layer
