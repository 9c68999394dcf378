// The memory of one acquire or release that is best passed on in a single call, because each call makes
// a GPU switch contexts.
#pragma once

#include <vector>

namespace clgl {

class KhronosMemory;

struct Batch {
    std::vector<KhronosMemory*> khronos;
};

}  // namespace clgl
