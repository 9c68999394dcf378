// For systems on which no driver gains from the vectoriser.
#include "vectoriser.hpp"

namespace clgl {

std::future<VectorisedKernels> vectorise(const cl::Context&, const cl::Device&, const std::string&,
                                         const std::string&) {
    return std::async(std::launch::deferred, [] { return VectorisedKernels(); });
}

}  // namespace clgl
