// Copies pictures between GL's buffers and textures, by whatever is quickest on this renderer, and leaves
// GL's state as it found it.
#pragma once

#include <clgl/shared.hpp>

#include "shader_copier.hpp"

namespace clgl {

/// A 2D texture to copy a picture into.
struct PictureTarget {
    GLuint name = 0;
    /// It is complete and GL_RGBA8. Mesa drops a shader's stores into any other, with no error.
    bool takes_stores = true;
};

class PictureCopier {
public:
    explicit PictureCopier(ShaderCopier& shader)
        : gl_(shader.gl()), shader_(shader), reader_(gl_), writer_(gl_) {}

    /// Throws unless this texture of the program's can hold a picture of that size.
    [[nodiscard]] PictureTarget examine(GLuint texture, Size size) const;

    /// Must come between the program's last use of a texture and any of the copies below.
    void barrier() const { shader_.barrier(); }

    /// From a buffer laid out as Storage::buffer into a texture.
    void unpack(GlBufferRange source, PictureTarget target, Size size);
    /// The reverse.
    void pack(GLuint source, GlBufferRange target, Size size);
    void copy(GLuint source, PictureTarget target, Size size);

private:
    const Gl& gl_;
    ShaderCopier& shader_;
    GlFramebuffer reader_;
    GlFramebuffer writer_;
};

}  // namespace clgl
