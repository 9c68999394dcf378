// The overlay's pixels, kept from frame to frame.
#pragma once

#include <clgl/size.hpp>
#include <vector>

#include "gl_objects.hpp"
#include "regions.hpp"

struct ImDrawData;
struct ImDrawList;

namespace clgl {

/// A texture of the window's size, with premultiplied alpha. Only the parts that hold something are touched.
class OverlayPicture {
public:
    explicit OverlayPicture(const Gl& gl);

    /// Draws what has changed since the last update; with `afresh`, everything.
    void update(ImDrawData& drawing, Size size, bool afresh);
    /// Over the bound framebuffer.
    void blend() const;
    [[nodiscard]] bool covers(float x, float y) const;

private:
    struct Triangle {
        std::size_t hash;
        Region bounds;
        bool operator==(const Triangle&) const = default;
    };
    using Triangles = std::vector<Triangle>;

    static Triangles triangles_of(const ImDrawList& list, float scale, Size size);
    static Region difference(const Triangles& before, const Triangles& after);
    void allocate();
    void redraw(ImDrawData& drawing, const Region& region) const;
    void place_quads();

    const Gl& gl_;
    Size size_;
    GlTexture texture_;
    GlFramebuffer framebuffer_;
    GlProgram program_;
    GlBuffer corners_;
    GlVertexArray vertices_;
    std::vector<Triangles> windows_;  ///< What the texture holds, from back to front.
    std::vector<Region> covered_;     ///< By each of those.
    GLsizei vertex_count_ = 0;
};

}  // namespace clgl
