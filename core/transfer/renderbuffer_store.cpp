// A renderbuffer. GL can read one into memory, but can fill it only from another image.
#include <fmt/core.h>

#include "gl_store.hpp"

namespace clgl {
namespace {

/// A framebuffer that is bound, with one image, for one scope. Contexts do not share framebuffers, and
/// promise to show each other's changes only after an object is attached anew, so none is kept.
class SoleAttachment {
public:
    SoleAttachment(const Gl& gl, GLenum target, bool depth)
        : point(depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0),
          framebuffer_(gl),
          bound_(gl, target, framebuffer_.name()) {
        if (!depth) return;
        // Before OpenGL 4.1, a framebuffer is incomplete if it draws to or reads from a missing image.
        const BoundFramebuffer other(
            gl, target == GL_READ_FRAMEBUFFER ? GL_DRAW_FRAMEBUFFER : GL_READ_FRAMEBUFFER,
            framebuffer_.name());
        gl.DrawBuffer(GL_NONE);
        gl.ReadBuffer(GL_NONE);
    }

    const GLenum point;

private:
    GlFramebuffer framebuffer_;
    BoundFramebuffer bound_;
};

class RenderbufferStore final : public GlStore {
public:
    RenderbufferStore(const Gl& gl, GLuint name) : GlStore(name), texture_(gl) {
        if (gl.IsRenderbuffer(name) == GL_FALSE)
            refuse_object(CL_INVALID_GL_OBJECT, fmt::format("there is no GL renderbuffer {}", name));
        const BoundRenderbuffer bound(gl, name);
        shape_ = {CL_GL_OBJECT_RENDERBUFFER, CL_MEM_OBJECT_IMAGE2D, extent(gl),
                  parameter(gl, GL_RENDERBUFFER_INTERNAL_FORMAT)};
        if (shape_.bytes() == 0) refuse_object(CL_INVALID_GL_OBJECT, "the GL renderbuffer has no storage");
        if (parameter(gl, GL_RENDERBUFFER_SAMPLES) > 0)
            refuse_object(CL_INVALID_OPERATION, "the GL renderbuffer is multisampled");
        formats_ =
            formats_for(shape_.internal_format, static_cast<GLint>(parameter(gl, GL_RENDERBUFFER_RED_SIZE)));
    }

    void verify(const Gl& gl) const override {
        if (gl.IsRenderbuffer(name_) == GL_FALSE)
            refuse_object(CL_INVALID_GL_OBJECT, fmt::format("GL renderbuffer {} has been deleted", name_));
        const BoundRenderbuffer bound(gl, name_);
        if (extent(gl) != shape_.extent ||
            parameter(gl, GL_RENDERBUFFER_INTERNAL_FORMAT) != shape_.internal_format ||
            parameter(gl, GL_RENDERBUFFER_SAMPLES) > 0) {
            refuse_object(
                CL_INVALID_GL_OBJECT,
                fmt::format(
                    "GL renderbuffer {} has been redefined with another size or format; share it anew",
                    name_));
        }
    }

    void read(ShaderCopier& copier, const Staging& destination) override {
        const Gl& gl = copier.gl();
        const SoleAttachment source(gl, GL_READ_FRAMEBUFFER, shape_.format.is_depth());
        attach(gl, GL_READ_FRAMEBUFFER, source.point);
        const GLint clamp = gl.integer(GL_CLAMP_READ_COLOR);
        gl.ClampColor(GL_CLAMP_READ_COLOR, GL_FALSE);
        const PixelTransfer transfer = pixel_transfer(gl, PixelTransfer::Direction::pack, destination);
        gl.ReadPixels(0, 0, width(), height(), shape_.format.layout, shape_.format.type, destination.host);
        gl.ClampColor(GL_CLAMP_READ_COLOR, clamp);
    }

    void write(ShaderCopier& copier, const Staging& source) override {
        const Gl& gl = copier.gl();
        const Format& format = shape_.format;
        const BoundTexture texture(gl, GL_TEXTURE_2D, texture_.name());
        const PixelTransfer transfer = pixel_transfer(gl, PixelTransfer::Direction::unpack, source);
        if (std::exchange(texture_has_storage_, true)) {
            gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width(), height(), format.layout, format.type,
                             source.host);
        } else {
            gl.TexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(shape_.internal_format), width(), height(), 0,
                          format.layout, format.type, source.host);
        }
        const SoleAttachment from(gl, GL_READ_FRAMEBUFFER, format.is_depth());
        gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, from.point, GL_TEXTURE_2D, texture_.name(), 0);
        const SoleAttachment to(gl, GL_DRAW_FRAMEBUFFER, format.is_depth());
        attach(gl, GL_DRAW_FRAMEBUFFER, to.point);
        const Disabled disabled(gl, {GL_SCISSOR_TEST, GL_FRAMEBUFFER_SRGB, GL_RASTERIZER_DISCARD});
        gl.BlitFramebuffer(0, 0, width(), height(), 0, 0, width(), height(),
                           format.is_depth() ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }

private:
    static GLenum parameter(const Gl& gl, GLenum name) {
        GLint value = 0;
        gl.GetRenderbufferParameteriv(GL_RENDERBUFFER, name, &value);
        return static_cast<GLenum>(value);
    }
    static Extent extent(const Gl& gl) {
        return {parameter(gl, GL_RENDERBUFFER_WIDTH), parameter(gl, GL_RENDERBUFFER_HEIGHT), 1};
    }
    [[nodiscard]] GLsizei width() const { return static_cast<GLsizei>(shape_.extent[0]); }
    [[nodiscard]] GLsizei height() const { return static_cast<GLsizei>(shape_.extent[1]); }

    void attach(const Gl& gl, GLenum target, GLenum point) const {
        gl.FramebufferRenderbuffer(target, point, GL_RENDERBUFFER, name_);
        if (gl.CheckFramebufferStatus(target) != GL_FRAMEBUFFER_COMPLETE)
            refuse_object(CL_INVALID_GL_OBJECT,
                          "GL cannot render to a renderbuffer of " + format_name(shape_.internal_format));
    }

    GlTexture texture_;
    bool texture_has_storage_ = false;
};

}  // namespace

std::unique_ptr<GlStore> open_renderbuffer(const Gl& gl, GLuint name) {
    return std::make_unique<RenderbufferStore>(gl, name);
}

}  // namespace clgl
