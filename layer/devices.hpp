// Which devices go with a GL context, and whether their driver can share with it by itself.
#pragma once

#include "gl_properties.hpp"
#include "visible_devices.hpp"

namespace clgl::layer {

/// What the platform's driver may be left to share by itself. It has no devices where the layer must.
SharingOffer native_offer(cl_platform_id platform, const GlProperties& properties);

}  // namespace clgl::layer
