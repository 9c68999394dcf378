// The driver's events stand in for acquire, release and fence events; the layer corrects what they say.
#pragma once

#include "context.hpp"

namespace clgl::layer {

/// Gives the program `last` as the event of a `command` whose work began with `first`, if that is not null.
cl_event publish_event(Owned<cl_event> last, cl_command_type command, Owned<cl_event> first = nullptr);

bool is_fence_event(cl_event event);

}  // namespace clgl::layer
