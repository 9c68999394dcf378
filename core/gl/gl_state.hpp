// Changes GL state for one scope and then puts back what the program had.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <vector>

#include "gl_api.hpp"

namespace clgl {

/// The buffer, texture or framebuffer that is bound to `target`.
GLuint bound_to(const Gl& gl, GLenum target);

/// Base of the scopes below: they restore in their destructors, so they cannot be copied.
class GlScope {
public:
    GlScope(const GlScope&) = delete;
    GlScope& operator=(const GlScope&) = delete;

protected:
    explicit GlScope(const Gl& gl) : gl_(gl) {}
    ~GlScope() = default;
    const Gl& gl_;
};

/// For the pixel pack, pixel unpack and two copy targets.
class BoundBuffer : GlScope {
public:
    BoundBuffer(const Gl& gl, GLenum target, GLuint buffer);
    ~BoundBuffer() { gl_.BindBuffer(target_, previous_); }

    /// Throws if `call` did not allocate. Unlike glGetError, this cannot swallow the program's error.
    void require_size(std::size_t bytes, const char* call) const;

private:
    GLenum target_;
    GLuint previous_;
};

/// On the active texture unit.
class BoundTexture : GlScope {
public:
    BoundTexture(const Gl& gl, GLenum target, GLuint texture);
    ~BoundTexture() { gl_.BindTexture(target_, previous_); }

private:
    GLenum target_;
    GLuint previous_;
};

/// Whether `name` is a texture that can be bound to `target`. Before OpenGL 4.5, a texture of another
/// target leaves GL_INVALID_OPERATION behind.
bool is_texture_of(const Gl& gl, GLenum target, GLuint name);

class BoundRenderbuffer : GlScope {
public:
    BoundRenderbuffer(const Gl& gl, GLuint renderbuffer);
    ~BoundRenderbuffer() { gl_.BindRenderbuffer(GL_RENDERBUFFER, previous_); }

private:
    GLuint previous_;
};

/// For GL_READ_FRAMEBUFFER and GL_DRAW_FRAMEBUFFER.
class BoundFramebuffer : GlScope {
public:
    BoundFramebuffer(const Gl& gl, GLenum target, GLuint framebuffer);
    ~BoundFramebuffer() { gl_.BindFramebuffer(target_, previous_); }

private:
    GLenum target_;
    GLuint previous_;
};

/// Turns capabilities such as GL_BLEND off.
class Disabled : GlScope {
public:
    Disabled(const Gl& gl, std::initializer_list<GLenum> capabilities);
    ~Disabled();

private:
    std::vector<GLenum> were_enabled_;
};

class UsedProgram : GlScope {
public:
    UsedProgram(const Gl& gl, GLuint program);
    ~UsedProgram() { gl_.UseProgram(previous_); }

private:
    GLuint previous_;
};

/// Puts one level of a texture on an image unit, for a shader. A `layer` picks one face of a cube map.
class BoundImage : GlScope {
public:
    BoundImage(const Gl& gl, GLuint unit, GLuint texture, GLint level, std::optional<GLint> layer,
               GLenum format);
    ~BoundImage();

private:
    GLuint unit_;
    std::array<GLint, 6> previous_{};
};

/// Binds a vertex array, and turns off all that could keep a triangle's colours from the framebuffer.
class PlainDrawing : GlScope {
public:
    PlainDrawing(const Gl& gl, GLuint vertex_array);
    ~PlainDrawing();

private:
    Disabled disabled_;
    std::optional<Disabled> legacy_disabled_;
    GLuint vertex_array_;
    std::array<GLint, 2> polygon_mode_{};
    std::array<GLboolean, 4> colour_mask_{};
};

/// Turns off the scale, bias and colour map that a compatibility context applies to each pixel transfer.
class PlainPixelValues : GlScope {
public:
    explicit PlainPixelValues(const Gl& gl);
    ~PlainPixelValues();

private:
    void set(GLenum name, GLfloat value) const;

    std::vector<std::pair<GLenum, GLfloat>> previous_;
};

/// Sets up a transfer of pixels from or to `buffer` (0 for host memory). A length of 0 means no padding.
class PixelTransfer : GlScope {
public:
    enum class Direction { unpack, pack };
    PixelTransfer(const Gl& gl, Direction direction, GLuint buffer, int row_length, int image_height = 0);
    ~PixelTransfer();

private:
    BoundBuffer buffer_;
    PlainPixelValues values_{gl_};
    std::array<GLenum, 7> names_;
    std::array<GLint, 7> previous_{};
};

}  // namespace clgl
