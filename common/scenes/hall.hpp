// The renderer of scene `hdr`: a hall with stained glass, in plain GL. It knows nothing of OpenCL.
#pragma once

#include <array>

#include "gl_objects.hpp"
#include "scene.hpp"

namespace clgl {

/// The ray through a point of the frame is forward + x rightward + y upward, with x and y in -1..1.
struct HallView {
    using Vector = std::array<float, 3>;

    /// The eye walks along the hall. `yaw` and `pitch` turn it to the right and up.
    HallView(Size size, double seconds, float yaw, float pitch);

    Vector eye{}, rightward{}, upward{}, forward{};
};

/// A framebuffer with GL_RGBA16F colour and GL_DEPTH_COMPONENT32F depth, both textures.
struct HdrTarget {
    HdrTarget(const Gl& gl, Size pixels);

    Size size;
    GlTexture colour, depth;
    GlFramebuffer framebuffer;
};

class Hall {
public:
    explicit Hall(const Gl& gl);

    /// Row 0 gets the top of the picture. Depth is 1 - 0.1 / (the distance along `view.forward`).
    void draw(const HdrTarget& target, const HallView& view) const;

private:
    struct Part {
        GlProgram program;
        GLint first = 0;
        GLsizei count = 0;
    };

    const Gl& gl_;
    GlBuffer vertices_;
    GlVertexArray vertex_array_;
    Part lantern_, stone_, floor_;
};

}  // namespace clgl
