// Which OpenCL device goes with a GL context, and whether its driver may be asked to share with it.
// Every call goes through icd::driver, so the library and the layer use the same code.
#pragma once

#include <CL/cl.h>

#include <optional>
#include <string>
#include <vector>

#include "gl_api.hpp"

namespace clgl {

std::vector<cl_platform_id> all_platforms();
std::vector<cl_device_id> devices_of(cl_platform_id platform, cl_device_type type = CL_DEVICE_TYPE_ALL);
std::vector<cl_device_id> devices_in(cl_context context);
cl_platform_id platform_of(cl_device_id device);
bool has_type(cl_device_id device, cl_device_type type);
bool is_nvidia(cl_device_id device);

/// What clCreateContext and clGetGLContextInfoKHR need to know of a GL context; ends in 0.
std::vector<cl_context_properties> sharing_properties(const GlBinding& binding, cl_platform_id platform);

/// The same for a program that itself avoids the device's known defects, and tells the layer so.
std::vector<cl_context_properties> session_properties(const GlBinding& binding, cl_device_id device);

/// Whether the UUIDs say that a GL context and a device are the very same GPU.
bool same_gpu(const std::optional<DeviceUuid>& gl_uuid, cl_device_id device);

/// A weaker sign: GL's vendor and renderer, given as one text, name the device or its maker.
bool same_vendor(std::string_view gl_names, cl_device_id device);

/// Whether the sharing layer lies below, and so understands what sharing_layer_ext.hpp defines.
bool has_sharing_layer(cl_platform_id platform);

/// cl_khr_gl_event requires sharing, so it gives away drivers that share without saying so.
bool advertises_sharing(cl_device_id device);
/// The same of the driver itself, without what the sharing layer adds.
bool driver_advertises_sharing(cl_device_id device);

/// What a platform's driver offers a GL context.
struct SharingOffer {
    /// Those that can share with it. Where there are none, one of the last two members may say why.
    std::vector<cl_device_id> devices;
    /// The one that runs it, or null.
    cl_device_id current = nullptr;
    /// The error of clGetGLContextInfoKHR.
    cl_int status = CL_SUCCESS;
    /// The known defect for which the driver was not asked.
    std::string defect;
};

/// Asks clGetGLContextInfoKHR, unless the driver advertises no sharing or is known to crash or mislead.
/// `properties` must name the platform. A device with GL's UUID outranks the driver's choice, because
/// Intel's driver names its first GPU whichever one GL runs on.
SharingOffer ask_for_sharing(cl_platform_id platform, const cl_context_properties* properties,
                             WindowSystem system, const std::optional<DeviceUuid>& gl_uuid);

}  // namespace clgl
