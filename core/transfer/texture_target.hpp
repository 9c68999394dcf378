// GL's texture targets as OpenCL sees them, and GL's rules for a texture's levels.
#pragma once

#include <CL/cl_gl.h>

#include <optional>

#include "shader_copier.hpp"

namespace clgl {

struct TextureTarget {
    GLenum face;     ///< For calls about one image.
    GLenum binding;  ///< For calls about the whole texture. Only a cube map's differs from its face.
    cl_gl_object_type kind;
    cl_mem_object_type type;
    std::size_t dimensions;  ///< Those that halve from one level to the next.
    bool layered = false;
};

/// Nothing for a target that cannot be shared.
std::optional<TextureTarget> find_target(GLenum target);

// These are about the texture that is bound.

/// Zeros where there is no such level.
Extent level_extent(const Gl& gl, GLenum face, GLint level);

struct Incomplete {
    cl_int code;
    std::string reason;
};

/// What keeps this level from being part of a complete texture, if anything does.
std::optional<Incomplete> why_incomplete(const Gl& gl, const TextureTarget& target, GLint level);

}  // namespace clgl
