// Which devices go with a GL context, and whether their driver can share with it by itself.
#pragma once

#include <array>
#include <optional>

#include "gl_api.hpp"
#include "gl_properties.hpp"

namespace clgl::layer {

/// What draws for a GL context.
struct Renderer {
    explicit Renderer(const Gl& gl);

    /// Whether the UUIDs say that this is the very same GPU.
    [[nodiscard]] bool is(cl_device_id device) const;

    std::string names;  ///< Vendor and renderer.
    bool software = false;
    std::optional<std::array<cl_uchar, CL_UUID_SIZE_KHR>> uuid;
};

std::vector<cl_platform_id> all_platforms();
std::vector<cl_device_id> devices_of(cl_platform_id platform, cl_device_type type = CL_DEVICE_TYPE_ALL);
cl_platform_id platform_of(cl_device_id device);
bool has_type(cl_device_id device, cl_device_type type);

/// Whether the driver may be asked about sharing. Some that cannot share end the program when they are.
bool may_share_natively(cl_device_id device);
/// Whether the platform's driver offers a device for this GL context.
bool shares_natively(cl_platform_id platform, const GlProperties& properties);

}  // namespace clgl::layer
