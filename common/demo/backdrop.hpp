// Puts a checkerboard under the transparent pixels of the user's picture, whose colour is not meant to be
// seen.
#pragma once

#include <optional>

#include "gl_objects.hpp"
#include "stage.hpp"

namespace clgl {

class Backdrop {
public:
    explicit Backdrop(const Gl& gl) : gl_(gl) {}

    /// Makes the bound canvas opaque, if the stage shows a picture with transparency.
    void draw(const Stage& stage);

private:
    const Gl& gl_;
    std::shared_ptr<const Pixels> picture_;
    bool has_transparency_ = false;
    std::optional<GlProgram> program_;
    GlVertexArray no_vertices_;
};

}  // namespace clgl
