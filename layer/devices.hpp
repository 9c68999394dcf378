// Which devices go with a GL context, and whether their driver can share with it by itself.
#pragma once

#include <optional>

#include "gl_api.hpp"
#include "gl_properties.hpp"

namespace clgl::layer {

/// Whether the UUIDs say that a GL context and a device are the very same GPU.
bool same_gpu(const std::optional<DeviceUuid>& gl_uuid, cl_device_id device);

std::vector<cl_device_id> devices_of(cl_platform_id platform, cl_device_type type = CL_DEVICE_TYPE_ALL);
cl_platform_id platform_of(cl_device_id device);
bool has_type(cl_device_id device, cl_device_type type);

/// Whether the driver may be asked about sharing. Some that cannot share end the program when they are.
bool may_share_natively(cl_device_id device);
/// Whether the platform's driver offers a device for this GL context.
bool shares_natively(cl_platform_id platform, const GlProperties& properties);

}  // namespace clgl::layer
