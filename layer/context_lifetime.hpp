// How long the layer keeps a Context: while the program holds the OpenCL context, or one of its queues.
//
// It counts those references itself. Drivers before OpenCL 3.0 have no clSetContextDestructorCallback, and
// NVIDIA's can deadlock in destroying a context on the thread that runs its callbacks.
#pragma once

#include "context.hpp"

namespace clgl::layer {

/// For a new OpenCL context, whose handle may be that of an earlier one. `context` is null unless the layer
/// shares.
void begin_context(cl_context handle, const std::shared_ptr<Context>& context);

/// Null unless the layer shares for it, whether or not it has a Context now.
std::shared_ptr<const GlProperties> emulated_properties(cl_context handle);

/// Null likewise. A program that held nothing but a kernel or a buffer can still ask that for its context,
/// which then gets a new Context.
std::shared_ptr<Context> resume_context(cl_context handle);

}  // namespace clgl::layer
