// Textures that hold one 8-bit RGBA picture.
#pragma once

#include <clgl/size.hpp>

#include "gl_objects.hpp"

namespace clgl {

/// Throws Fault::bad_input for an empty size, or one beyond GL's limit.
void check_picture_size(const Gl& gl, Size size);

/// Complete, with one level, in the layout that this renderer copies fastest.
GlTexture make_picture_texture(const Gl& gl, Size size);

}  // namespace clgl
