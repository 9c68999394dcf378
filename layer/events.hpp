// The driver's events stand in for acquire, release and fence events; the layer corrects what they say.
#pragma once

#include "context.hpp"

namespace clgl::layer {

/// Gives the program `last` as the event of a `command` whose work began with `first`, if that is not null.
/// If `outcome` turns out to be an error, the event reports that in place of CL_COMPLETE.
cl_event publish_event(Owned<cl_event> last, cl_command_type command, Owned<cl_event> first = nullptr,
                       Outcome outcome = {});

/// CL_EVENT_COMMAND_EXECUTION_STATUS, as the driver has it.
cl_int driver_status(cl_event event);

}  // namespace clgl::layer
