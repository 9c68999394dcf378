// Acquire and release.
#pragma once

#include "shared_object.hpp"

namespace clgl::layer {

/// Acquires or releases objects of this context, each named once. `event` may be null.
void hand_over(Direction direction, const std::shared_ptr<Context>& context, cl_command_queue queue,
               const SharedObjects& objects, std::span<const cl_event> wait_list, cl_event* event);

}  // namespace clgl::layer
