// Copies texels bit for bit with a compute shader, which runs on all of a GPU's cores. On a data-centre GPU,
// uploads, read-backs and blits share the few that can draw, and take five to ten times as long.
#pragma once

#include <array>
#include <map>
#include <variant>

#include "gl_objects.hpp"

namespace clgl {

constexpr bool is_cube_face(GLenum target) {
    return target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
}

/// One level of a complete texture, in a sized format that image units take. `target` may be a cube's face.
struct TextureLevel {
    GLenum target = GL_TEXTURE_2D;
    GLuint name = 0;
    GLint level = 0;
};

/// Rows of texels in a buffer. Both numbers count texels.
struct BufferRows {
    GLuint name = 0;
    std::size_t first = 0;
    std::size_t row_length = 0;
};

/// Width, height and depth. Array layers follow the last real dimension, in GL as in OpenCL.
using Extent = std::array<std::size_t, 3>;

/// It belongs to one GL context, and leaves that context's state as it found it.
class ShaderCopier {
public:
    using Texels = std::variant<TextureLevel, BufferRows>;
    enum class Channels { keep, swap_red_and_blue };

    explicit ShaderCopier(const Gl& gl);

    [[nodiscard]] const Gl& gl() const { return gl_; }

    /// GL does not order a shader's stores against other commands by itself. Call this between the program's
    /// last use of an object and any copy of it.
    void barrier() const;

    /// False, with nothing done, where a shader cannot do it or would be slower. At most one side is a
    /// buffer. `texel_size` is 1, 2, 4, 8 or 16 bytes, and channels can be swapped only in 4.
    [[nodiscard]] bool copy(const Texels& source, const Texels& target, Extent extent, std::size_t texel_size,
                            Channels channels = Channels::keep);
    /// The same without the `barrier` that ends it, so that several copies can share one.
    [[nodiscard]] bool start_copy(const Texels& source, const Texels& target, Extent extent,
                                  std::size_t texel_size, Channels channels = Channels::keep);

private:
    const Gl& gl_;
    bool worthwhile_;
    std::size_t most_buffer_texels_;
    GlTexture buffer_view_;
    std::map<std::array<std::size_t, 4>, GlProgram> programs_;  ///< Each is built on first use.
};

}  // namespace clgl
