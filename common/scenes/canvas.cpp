#include "canvas.hpp"

namespace clgl {

void Canvas::bind() const {
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gl.Viewport(0, 0, size.width, size.height);
}

void Canvas::show(SharedPicture& picture) const {
    if (texture != 0 && picture.size() == size) {
        picture.copy_to(texture);
    } else {
        picture.draw(rows());
    }
}

}  // namespace clgl
