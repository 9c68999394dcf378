// Makes kernels that do one pixel fast on PoCL, which cannot vectorise them by itself.
// docs/vectoriser.md tells how.
#pragma once

#include <future>
#include <map>
#include <string>

#include "cl_api.hpp"

namespace clgl {

/// What the vectoriser has found out about a kernel, and made of it.
struct VectorisedKernel {
    /// The pixels of a row that one of its work-items does.
    static constexpr int span = 256;

    /// Has the kernel, with the same name and parameters. Null where the source must serve.
    cl::Program program;
    /// One line on why all or part of it is not vectorised; or empty.
    std::string remark;
    /// Upper bounds on the private arrays of one of the original's work-items: all of them, and those that
    /// are in use at one time.
    double private_bytes = 0;
    double stack_bytes = 0;
};

using VectorisedKernels = std::map<std::string, VectorisedKernel, std::less<>>;

/// Reads the source, and goes on in another thread to vectorise each kernel whose second
/// parameter is an int2, as a picture's size is. On other drivers than PoCL's for x86-64 it gives nothing.
/// Recursion, on which that driver may crash, throws Fault::bad_input at once. Other mistakes are left to it.
std::future<VectorisedKernels> vectorise(const cl::Context& context, const cl::Device& device,
                                         const std::string& source, const std::string& compiler_options);

}  // namespace clgl
