// The OpenCL devices, as seen from the current GL context.
#pragma once

#include <clgl/export.hpp>
#include <clgl/opencl.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace clgl {

/// Who supplies cl_khr_gl_sharing between a device and a GL context.
enum class Sharing { none, emulated, native };

/// Why a device cannot share, or why a strategy cannot be used. The text beside it has the details.
enum class Reason {
    none,
    not_listed,         ///< OpenCL or GL lacks an extension.
    no_images,          ///< The device has no images.
    other_device,       ///< OpenCL and GL run on different devices.
    query_refused,      ///< clGetGLContextInfoKHR is missing, or refuses the GL context.
    context_refused,    ///< The OpenCL context could not be, or was not, created for the GL context.
    call_failed,        ///< A call failed during the round trip.
    wrong_pixels,       ///< The round trip changed pixels.
    allocation_failed,  ///< It works, but could not hold the session's objects. It will be tried again.
};

struct DeviceInfo {
    cl_device_id id = nullptr;
    std::string name;
    std::string platform;
    Sharing sharing = Sharing::none;
    /// Why the sharing is `none`.
    std::string refusal;
    /// The driver itself advertises sharing, whatever it then says of this GL context.
    bool advertises_sharing = false;
    /// It is its platform's answer to CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR.
    bool current = false;
    /// It is the hardware that runs the GL context, by the driver's own answer or by its UUID.
    bool drives_gl = false;
    /// The kind of `refusal`.
    Reason reason = Reason::none;
};

/// The devices that match, best first for the current GL context: the driver's own current device,
/// the device with the GL context's UUID, other GPUs, then CPUs. `platform` and `device` are as in
/// SessionOptions. Throws rather than return none.
CLGL_API std::vector<DeviceInfo> rank_devices(std::string_view platform = {}, std::string_view device = {});

}  // namespace clgl
