#include "texture_target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace clgl {

std::optional<TextureTarget> find_target(GLenum target) {
    const auto as = [&](cl_gl_object_type kind, cl_mem_object_type type, std::size_t dimensions,
                        bool layered = false) {
        return TextureTarget{target, target, kind, type, dimensions, layered};
    };
    if (is_cube_face(target))
        return TextureTarget{target, GL_TEXTURE_CUBE_MAP, CL_GL_OBJECT_TEXTURE2D, CL_MEM_OBJECT_IMAGE2D, 2};
    switch (target) {
        case GL_TEXTURE_1D: return as(CL_GL_OBJECT_TEXTURE1D, CL_MEM_OBJECT_IMAGE1D, 1);
        case GL_TEXTURE_1D_ARRAY:
            return as(CL_GL_OBJECT_TEXTURE1D_ARRAY, CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true);
        case GL_TEXTURE_BUFFER: return as(CL_GL_OBJECT_TEXTURE_BUFFER, CL_MEM_OBJECT_IMAGE1D_BUFFER, 1);
        case GL_TEXTURE_RECTANGLE:
        case GL_TEXTURE_2D: return as(CL_GL_OBJECT_TEXTURE2D, CL_MEM_OBJECT_IMAGE2D, 2);
        case GL_TEXTURE_2D_ARRAY:
            return as(CL_GL_OBJECT_TEXTURE2D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true);
        case GL_TEXTURE_3D: return as(CL_GL_OBJECT_TEXTURE3D, CL_MEM_OBJECT_IMAGE3D, 3);
        default: return std::nullopt;
    }
}

Extent level_extent(const Gl& gl, GLenum face, GLint level) {
    // GL raises an error for a level that no texture of this target could have.
    const GLenum limit = face == GL_TEXTURE_3D ? GL_MAX_3D_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE;
    const auto levels = [&] {
        return static_cast<GLint>(std::bit_width(static_cast<unsigned>(gl.integer(limit))));
    };
    if (level != 0 && (level < 0 || face == GL_TEXTURE_RECTANGLE || level >= levels())) return {};
    const auto size = [&](GLenum name) {
        return static_cast<std::size_t>(gl.level_parameter(face, level, name));
    };
    const Extent extent{size(GL_TEXTURE_WIDTH), size(GL_TEXTURE_HEIGHT), size(GL_TEXTURE_DEPTH)};
    return std::ranges::count(extent, 0U) == 0 ? extent : Extent{};
}

std::optional<Incomplete> why_incomplete(const Gl& gl, const TextureTarget& target, GLint level) {
    const auto parameter = [&](GLenum name) { return gl.texture_parameter(target.binding, name); };
    GLint base = parameter(GL_TEXTURE_BASE_LEVEL);
    GLint last = parameter(GL_TEXTURE_MAX_LEVEL);
    if (const GLint allocated =
            gl.VERSION_4_3 != 0 || gl.ARB_texture_view != 0 ? parameter(GL_TEXTURE_IMMUTABLE_LEVELS) : 0;
        allocated > 0) {
        base = std::min(base, allocated - 1);
        last = std::clamp(last, base, allocated - 1);
    }
    if (level < base) return Incomplete{CL_INVALID_MIP_LEVEL, "the level is below the texture's base level"};
    Extent extent = level_extent(gl, target.face, base);
    if (extent == Extent{})
        return Incomplete{CL_INVALID_GL_OBJECT, "the GL texture has no image at its base level"};
    const std::size_t longest = *std::max_element(extent.begin(), extent.begin() + target.dimensions);
    last = std::min(last, base + static_cast<GLint>(std::bit_width(longest)) - 1);
    if (target.binding == GL_TEXTURE_RECTANGLE) last = 0;
    if (level > last) return Incomplete{CL_INVALID_MIP_LEVEL, "the level is beyond the texture's last level"};

    const GLint format = gl.level_parameter(target.face, base, GL_TEXTURE_INTERNAL_FORMAT);
    const GLint filter = parameter(GL_TEXTURE_MIN_FILTER);
    if (filter == GL_NEAREST || filter == GL_LINEAR) last = base;
    for (GLint needed = base; needed <= last; ++needed) {
        const auto fits = [&](GLenum face) {
            return level_extent(gl, face, needed) == extent &&
                   gl.level_parameter(face, needed, GL_TEXTURE_INTERNAL_FORMAT) == format;
        };
        if (!fits(target.face)) {
            return Incomplete{CL_INVALID_GL_OBJECT,
                              "the GL texture is incomplete; without mipmaps, set GL_TEXTURE_MIN_FILTER to "
                              "GL_NEAREST or GL_LINEAR"};
        }
        for (GLenum side = 0; side < 6 && target.binding == GL_TEXTURE_CUBE_MAP; ++side) {
            if (fits(GL_TEXTURE_CUBE_MAP_POSITIVE_X + side)) continue;
            return Incomplete{
                CL_INVALID_GL_OBJECT,
                fmt::format("the cube map is incomplete: at level {}, its {}{} face is missing or unlike "
                            "the shared one; define all six faces alike",
                            needed, "+-"[side % 2], "XYZ"[side / 2])};
        }
        for (std::size_t axis = 0; axis < target.dimensions; ++axis)
            extent[axis] = std::max<std::size_t>(extent[axis] / 2, 1);
    }
    return std::nullopt;
}

}  // namespace clgl
