// Remembers which of a kernel's arguments are shared objects.
#pragma once

#include "shared_object.hpp"

namespace clgl::layer {

/// A command's use of a shared object.
struct Use {
    std::shared_ptr<SharedObject> object;
    bool writes = false;
};

std::vector<Use> shared_arguments(cl_kernel kernel);

}  // namespace clgl::layer
