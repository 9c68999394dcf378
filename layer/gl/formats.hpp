// Which OpenCL image format holds each GL internal format, and how GL reads and writes it.
#pragma once

#include <CL/cl.h>
#include <glad/gl.h>

namespace clgl::layer {

struct Format {
    GLenum internal;
    GLenum layout;  ///< The `format` of glTexSubImage.
    GLenum type;
    cl_image_format image;
    size_t pixel_size;
    /// The image holds only the depth, as a float, so it cannot go back to GL.
    bool read_only = false;

    [[nodiscard]] bool is_depth() const { return layout == GL_DEPTH_COMPONENT; }
};

/// Refuses with CL_INVALID_IMAGE_FORMAT_DESCRIPTOR where there is none. For an unsized format, GL chose
/// the number of bits.
Format find_format(GLenum internal, GLint red_bits);

}  // namespace clgl::layer
