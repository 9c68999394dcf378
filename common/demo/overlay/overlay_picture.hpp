// The overlay's pixels, kept from frame to frame.
#pragma once

#include <clgl/size.hpp>
#include <vector>

#include "gl_objects.hpp"

struct ImDrawData;

namespace clgl {

/// In pixels from the top left. `right` and `bottom` are just outside.
struct Region {
    int left = 0, top = 0, right = 0, bottom = 0;
};

/// A texture of the window's size, with premultiplied alpha. Only the parts that hold something are touched.
class OverlayPicture {
public:
    explicit OverlayPicture(const Gl& gl);

    void update(ImDrawData& drawing, Size size, bool afresh);
    /// Over the bound framebuffer.
    void blend() const;
    [[nodiscard]] bool covers(float x, float y) const;

private:
    const Gl& gl_;
    Size size_;
    GlTexture texture_;
    GlFramebuffer framebuffer_;
    GlProgram program_;
    GlBuffer corners_;
    GlVertexArray vertices_;
    std::vector<Region> regions_;  ///< They do not overlap, or a pixel would be blended twice.
};

}  // namespace clgl
