#include "formats.hpp"

#include <fmt/core.h>

#include <array>

#include "driver.hpp"

namespace clgl::layer {
namespace {

/// One type of channel, in the internal formats that have one, two and four of them.
struct ChannelType {
    std::array<GLenum, 3> internal;
    GLenum gl_type;
    cl_channel_type cl_type;
    size_t size;
    bool integer;
};

constexpr std::array<ChannelType, 12> channel_types{{
    {{GL_R8, GL_RG8, GL_RGBA8}, GL_UNSIGNED_BYTE, CL_UNORM_INT8, 1, false},
    {{GL_R16, GL_RG16, GL_RGBA16}, GL_UNSIGNED_SHORT, CL_UNORM_INT16, 2, false},
    {{GL_R8_SNORM, GL_RG8_SNORM, GL_RGBA8_SNORM}, GL_BYTE, CL_SNORM_INT8, 1, false},
    {{GL_R16_SNORM, GL_RG16_SNORM, GL_RGBA16_SNORM}, GL_SHORT, CL_SNORM_INT16, 2, false},
    {{GL_R16F, GL_RG16F, GL_RGBA16F}, GL_HALF_FLOAT, CL_HALF_FLOAT, 2, false},
    {{GL_R32F, GL_RG32F, GL_RGBA32F}, GL_FLOAT, CL_FLOAT, 4, false},
    {{GL_R8I, GL_RG8I, GL_RGBA8I}, GL_BYTE, CL_SIGNED_INT8, 1, true},
    {{GL_R16I, GL_RG16I, GL_RGBA16I}, GL_SHORT, CL_SIGNED_INT16, 2, true},
    {{GL_R32I, GL_RG32I, GL_RGBA32I}, GL_INT, CL_SIGNED_INT32, 4, true},
    {{GL_R8UI, GL_RG8UI, GL_RGBA8UI}, GL_UNSIGNED_BYTE, CL_UNSIGNED_INT8, 1, true},
    {{GL_R16UI, GL_RG16UI, GL_RGBA16UI}, GL_UNSIGNED_SHORT, CL_UNSIGNED_INT16, 2, true},
    {{GL_R32UI, GL_RG32UI, GL_RGBA32UI}, GL_UNSIGNED_INT, CL_UNSIGNED_INT32, 4, true},
}};

struct ChannelOrder {
    GLenum layout;
    GLenum integer_layout;
    cl_channel_order cl_order;
    size_t count;
};

constexpr std::array<ChannelOrder, 3> channel_orders{{
    {GL_RED, GL_RED_INTEGER, CL_R, 1},
    {GL_RG, GL_RG_INTEGER, CL_RG, 2},
    {GL_RGBA, GL_RGBA_INTEGER, CL_RGBA, 4},
}};

GLenum sized(GLenum internal, bool wide) {
    switch (internal) {
        case 4:  // OpenGL 1.0 counted the channels.
        case GL_BGRA:
        case GL_RGBA: return wide ? GL_RGBA16 : GL_RGBA8;
        case GL_RG: return wide ? GL_RG16 : GL_RG8;
        case GL_RED: return wide ? GL_R16 : GL_R8;
        default: return internal;
    }
}

}  // namespace

Format find_format(GLenum internal, GLint red_bits) {
    internal = sized(internal, red_bits > 8);
    for (const ChannelType& type : channel_types) {
        for (size_t index = 0; index < channel_orders.size(); ++index) {
            if (type.internal[index] != internal) continue;
            const ChannelOrder& order = channel_orders[index];
            return {internal,
                    type.integer ? order.integer_layout : order.layout,
                    type.gl_type,
                    {order.cl_order, type.cl_type},
                    type.size * order.count};
        }
    }
    switch (internal) {
        case GL_SRGB8_ALPHA8: return {internal, GL_RGBA, GL_UNSIGNED_BYTE, {CL_sRGBA, CL_UNORM_INT8}, 4};
        case GL_DEPTH_COMPONENT16:
            return {internal, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, {CL_DEPTH, CL_UNORM_INT16}, 2};
        case GL_DEPTH_COMPONENT32F: return {internal, GL_DEPTH_COMPONENT, GL_FLOAT, {CL_DEPTH, CL_FLOAT}, 4};
        case GL_DEPTH_COMPONENT:
        case GL_DEPTH_COMPONENT24:
        case GL_DEPTH24_STENCIL8:
        case GL_DEPTH32F_STENCIL8:
            return {internal, GL_DEPTH_COMPONENT, GL_FLOAT, {CL_DEPTH, CL_FLOAT}, 4, true};
        default:
            refuse(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                   fmt::format("no OpenCL image format matches GL's internal format {:#06x}", internal));
    }
}

}  // namespace clgl::layer
