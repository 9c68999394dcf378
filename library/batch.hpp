// The memory of one acquire or release that is best passed on together, because each alternation of GL's
// commands and OpenCL's makes a GPU switch contexts.
#pragma once

#include <vector>

namespace clgl {

class ExternalMemory;
class KhronosMemory;
class Transfer;
struct Interop;

struct Batch {
    std::vector<KhronosMemory*> khronos;
    std::vector<ExternalMemory*> external;
    std::vector<Transfer*> transfers;

    void acquire(Interop& interop) const;
    void release(Interop& interop) const;
};

}  // namespace clgl
