#include "formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgl {
namespace {

/// One type of channel, in the internal formats that have one to four of them.
struct ChannelType {
    const char* suffix;
    std::array<GLenum, 4> internal;
    GLenum gl_type;
    cl_channel_type cl_type;
    std::size_t size;
    bool integer = false;
};

constexpr std::array<ChannelType, 12> channel_types{{
    {"8", {GL_R8, GL_RG8, GL_RGB8, GL_RGBA8}, GL_UNSIGNED_BYTE, CL_UNORM_INT8, 1},
    {"16", {GL_R16, GL_RG16, GL_RGB16, GL_RGBA16}, GL_UNSIGNED_SHORT, CL_UNORM_INT16, 2},
    {"8_SNORM", {GL_R8_SNORM, GL_RG8_SNORM, GL_RGB8_SNORM, GL_RGBA8_SNORM}, GL_BYTE, CL_SNORM_INT8, 1},
    {"16_SNORM", {GL_R16_SNORM, GL_RG16_SNORM, GL_RGB16_SNORM, GL_RGBA16_SNORM}, GL_SHORT, CL_SNORM_INT16, 2},
    {"16F", {GL_R16F, GL_RG16F, GL_RGB16F, GL_RGBA16F}, GL_HALF_FLOAT, CL_HALF_FLOAT, 2},
    {"32F", {GL_R32F, GL_RG32F, GL_RGB32F, GL_RGBA32F}, GL_FLOAT, CL_FLOAT, 4},
    {"8I", {GL_R8I, GL_RG8I, GL_RGB8I, GL_RGBA8I}, GL_BYTE, CL_SIGNED_INT8, 1, true},
    {"16I", {GL_R16I, GL_RG16I, GL_RGB16I, GL_RGBA16I}, GL_SHORT, CL_SIGNED_INT16, 2, true},
    {"32I", {GL_R32I, GL_RG32I, GL_RGB32I, GL_RGBA32I}, GL_INT, CL_SIGNED_INT32, 4, true},
    {"8UI", {GL_R8UI, GL_RG8UI, GL_RGB8UI, GL_RGBA8UI}, GL_UNSIGNED_BYTE, CL_UNSIGNED_INT8, 1, true},
    {"16UI", {GL_R16UI, GL_RG16UI, GL_RGB16UI, GL_RGBA16UI}, GL_UNSIGNED_SHORT, CL_UNSIGNED_INT16, 2, true},
    {"32UI", {GL_R32UI, GL_RG32UI, GL_RGB32UI, GL_RGBA32UI}, GL_UNSIGNED_INT, CL_UNSIGNED_INT32, 4, true},
}};

struct ChannelOrder {
    std::size_t count;
    GLenum layout;
    GLenum integer_layout;
    cl_channel_order cl_order;
};

/// OpenCL has no images of three such channels.
constexpr std::array<ChannelOrder, 3> channel_orders{{
    {1, GL_RED, GL_RED_INTEGER, CL_R},
    {2, GL_RG, GL_RG_INTEGER, CL_RG},
    {4, GL_RGBA, GL_RGBA_INTEGER, CL_RGBA},
}};

/// The channel type and the number of channels, or null.
std::pair<const ChannelType*, std::size_t> find_channels(GLenum internal) {
    for (const ChannelType& type : channel_types) {
        const auto found = std::ranges::find(type.internal, internal);
        if (found != type.internal.end()) return {&type, found - type.internal.begin() + 1};
    }
    return {};
}

GLenum sized(GLenum internal, bool wide) {
    switch (internal) {
        case 4:  // OpenGL 1.0 counted the channels.
        case GL_BGRA:
        case GL_RGBA: return wide ? GL_RGBA16 : GL_RGBA8;
        case 3:
        case GL_RGB: return wide ? GL_RGB16 : GL_RGB8;
        case GL_RG: return wide ? GL_RG16 : GL_RG8;
        case GL_RED: return wide ? GL_R16 : GL_R8;
        default: return internal;
    }
}

std::vector<Format> depth_formats(GLenum gl_type, cl_channel_type cl_type, std::size_t size, bool read_only) {
    return {{GL_DEPTH_COMPONENT, gl_type, {CL_DEPTH, cl_type}, size, Match::same_values, read_only},
            {GL_DEPTH_COMPONENT, gl_type, {CL_R, cl_type}, size, Match::widened, read_only}};
}

}  // namespace

std::vector<Format> formats_for(GLenum internal, GLint red_bits) {
    const GLenum stored = sized(internal, red_bits > 8);
    if (const auto [type, count] = find_channels(stored); type != nullptr) {
        // The channels that GL lacks read as 0, 0, 0, 1 in both APIs.
        std::vector<Format> formats;
        const Match closest = stored == internal ? Match::same_bits : Match::same_values;
        for (const ChannelOrder& order : channel_orders) {
            if (order.count < count) continue;
            formats.push_back({type->integer ? order.integer_layout : order.layout,
                               type->gl_type,
                               {order.cl_order, type->cl_type},
                               type->size * order.count,
                               order.count == count ? closest : Match::widened});
        }
        return formats;
    }
    switch (internal) {
        case GL_SRGB8_ALPHA8:
            return {{GL_RGBA, GL_UNSIGNED_BYTE, {CL_sRGBA, CL_UNORM_INT8}, 4, Match::same_values}};
        case GL_R11F_G11F_B10F:
            return {{GL_RGBA, GL_HALF_FLOAT, {CL_RGBA, CL_HALF_FLOAT}, 8, Match::widened}};
        case GL_RGB10_A2: return {{GL_RGBA, GL_FLOAT, {CL_RGBA, CL_FLOAT}, 16, Match::widened}};
        case GL_DEPTH_COMPONENT16: return depth_formats(GL_UNSIGNED_SHORT, CL_UNORM_INT16, 2, false);
        case GL_DEPTH_COMPONENT32F: return depth_formats(GL_FLOAT, CL_FLOAT, 4, false);
        case GL_DEPTH_COMPONENT:
        case GL_DEPTH_COMPONENT24:
        case GL_DEPTH_COMPONENT32:
        case GL_DEPTH_STENCIL:
        case GL_DEPTH24_STENCIL8:
        case GL_DEPTH32F_STENCIL8: return depth_formats(GL_FLOAT, CL_FLOAT, 4, true);
        default: return {};
    }
}

std::string format_name(GLenum internal) {
    if (const auto [type, count] = find_channels(internal); type != nullptr)
        return fmt::format("GL_{}{}", std::string_view("RGBA", count), type->suffix);
#define CLGL_NAMED(format) \
    case format: return #format
    switch (internal) {
        CLGL_NAMED(GL_RED);
        CLGL_NAMED(GL_RG);
        CLGL_NAMED(GL_RGB);
        CLGL_NAMED(GL_RGBA);
        CLGL_NAMED(GL_RGB565);
        CLGL_NAMED(GL_RGB5_A1);
        CLGL_NAMED(GL_RGBA4);
        CLGL_NAMED(GL_RGB9_E5);
        CLGL_NAMED(GL_RGB10_A2);
        CLGL_NAMED(GL_RGB10_A2UI);
        CLGL_NAMED(GL_R11F_G11F_B10F);
        CLGL_NAMED(GL_SRGB8);
        CLGL_NAMED(GL_SRGB8_ALPHA8);
        CLGL_NAMED(GL_DEPTH_COMPONENT);
        CLGL_NAMED(GL_DEPTH_COMPONENT16);
        CLGL_NAMED(GL_DEPTH_COMPONENT24);
        CLGL_NAMED(GL_DEPTH_COMPONENT32);
        CLGL_NAMED(GL_DEPTH_COMPONENT32F);
        CLGL_NAMED(GL_DEPTH_STENCIL);
        CLGL_NAMED(GL_DEPTH24_STENCIL8);
        CLGL_NAMED(GL_DEPTH32F_STENCIL8);
        CLGL_NAMED(GL_STENCIL_INDEX8);
        CLGL_NAMED(GL_COMPRESSED_RED_RGTC1);
        CLGL_NAMED(GL_COMPRESSED_RG_RGTC2);
        CLGL_NAMED(GL_COMPRESSED_RGBA_BPTC_UNORM);
        default: return fmt::format("GL's internal format {:#06x}", internal);
    }
#undef CLGL_NAMED
}

}  // namespace clgl
