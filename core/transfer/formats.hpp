// Which OpenCL image formats hold each GL internal format, and how GL reads and writes them.
#pragma once

#include <CL/cl.h>
#include <glad/gl.h>

#include <cstddef>
#include <string>
#include <vector>

namespace clgl {

/// How an OpenCL image's texels relate to GL's.
enum class Match {
    same_bits,    ///< A shader can copy them without conversion.
    same_values,  ///< What cl_khr_gl_sharing gives, but GL has to convert or reorder.
    widened,      ///< More channels or more bits than GL has. A kernel reads the same values.
};

struct Format {
    GLenum layout = 0;  ///< The `format` of glTexSubImage.
    GLenum type = 0;
    cl_image_format image{};
    std::size_t pixel_size = 1;
    Match match = Match::same_bits;
    /// The image holds only the depth, as a float, so it cannot go back to GL exactly.
    bool read_only = false;

    [[nodiscard]] bool is_depth() const { return layout == GL_DEPTH_COMPONENT; }
    [[nodiscard]] bool is_integer() const {
        return layout == GL_RED_INTEGER || layout == GL_RG_INTEGER || layout == GL_RGBA_INTEGER;
    }
};

/// The closest first; there may be none. For an unsized format, GL chose the number of bits.
std::vector<Format> formats_for(GLenum internal, GLint red_bits);

/// For example "GL_RGBA16F".
std::string format_name(GLenum internal);

}  // namespace clgl
