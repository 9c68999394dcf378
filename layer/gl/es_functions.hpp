// Lets a worker copy in an OpenGL ES 3.1 context, where the driver has no desktop context that shares with
// ES.
#pragma once

#include "gl_api.hpp"

namespace clgl::layer {

/// Replaces the desktop functions that the copies call and ES lacks. ES reads and writes fewer formats, so
/// the copies then throw where it refuses one. `gl` must be of a context of our own, and stay on this thread.
void stand_in_for_desktop(Gl& gl);

}  // namespace clgl::layer
