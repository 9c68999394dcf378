// The OpenCL devices, as seen from the current GL context.
#pragma once

#include <clgl/error.hpp>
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
    known_defect,       ///< This version of the driver would crash, or refuse, so it was not tried.
    object_refused,     ///< The driver would not share the round trip's texture or buffer.
    no_context,         ///< No OpenCL context can be made at all.
    kernel_cache,       ///< The driver cannot write to the folder in which it compiles.
};

/// What a session throws when its device, or the strategy that was named, cannot be used.
class CLGL_EXCEPTION Unavailable : public Error {
public:
    Unavailable(Reason reason, const std::string& message, const std::string& cause, int code = 0)
        : Error(Fault::unsupported, message, code), reason_(reason), cause_(cause) {}

    [[nodiscard]] Reason reason() const noexcept { return reason_; }
    /// The part of what() that says why.
    [[nodiscard]] const char* cause() const noexcept { return cause_.what(); }

private:
    Reason reason_;
    std::runtime_error cause_;  // Not a string, so that copying cannot throw.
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
    /// It is the hardware that runs the GL context, by its UUID, or else by the driver's answer or vendor.
    bool drives_gl = false;
    /// The kind of `refusal`.
    Reason reason = Reason::none;
};

/// The devices that match, best first for the current GL context: the GPU with the GL context's UUID, the
/// driver's own current GPU, other GPUs, then CPUs, fastest driver first. `platform` and `device` are as in
/// SessionOptions. Throws rather than return none.
CLGL_API std::vector<DeviceInfo> rank_devices(std::string_view platform = {}, std::string_view device = {});

}  // namespace clgl
