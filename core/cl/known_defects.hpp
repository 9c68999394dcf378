// The crashes and false claims of particular driver versions. A program cannot find these out by trying,
// because the attempt ends it or seems to succeed.
#pragma once

#include <CL/cl.h>

#include <string_view>
#include <vector>

#include "gl_binding.hpp"

namespace clgl {

enum class Defect {
    query_crashes,     ///< clGetGLContextInfoKHR.
    sharing_crashes,   ///< Every clCreateFromGL* function.
    buffers_crash,     ///< clCreateFromGLBuffer.
    refuses_glx,       ///< The query accepts a GLX context, and clCreateContext does not.
    no_implicit_sync,  ///< cl_khr_gl_event is listed, but an acquire does not wait for GL.
    guesses_layout,    ///< Textures of some sizes arrive scrambled.
};

struct KnownDefect {
    Defect defect;
    /// A whole clause for messages, which says what would help.
    std::string_view text;
    /// Where the driver's source shows it.
    std::string_view source;
};

/// Those that apply to this device now, on this thread, with a GL context of this window system.
std::vector<KnownDefect> known_defects(cl_device_id device, WindowSystem system);

/// Whether CL_MEM_USE_HOST_PTR over a mapped GL buffer is worth trying. Linux pins no GPU buffer's mapping
/// for Intel's and AMD's GPU drivers, and AMD's would run kernels on it across the bus.
bool can_wrap_gl_memory(cl_device_id device);

}  // namespace clgl
