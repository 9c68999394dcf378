// A run of the demo, from its options to the files that it writes.
#pragma once

#include "options.hpp"

namespace clgl {

/// Returns the exit status, or throws Error.
int run_demo(DemoOptions options);

}  // namespace clgl
