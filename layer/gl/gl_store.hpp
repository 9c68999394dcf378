// The contents of one of the program's GL objects. Everything here runs on the worker, and refuses with
// CL_INVALID_GL_OBJECT where the object is not, or is no longer, what it should be.
#pragma once

#include <CL/cl_gl.h>

#include <array>
#include <memory>
#include <optional>

#include "formats.hpp"
#include "gl_objects.hpp"

namespace clgl::layer {

/// The other end of a copy: host memory, or the start of a GL buffer of the layer's own.
struct Staging {
    void* host = nullptr;
    GLuint buffer = 0;
    size_t row_pitch = 0;  ///< In bytes; 0 where nothing is padded.
    size_t slice_pitch = 0;
};

struct Shape {
    cl_gl_object_type kind = CL_GL_OBJECT_BUFFER;
    cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
    /// Width, height and depth. Array layers follow the last real dimension, in GL as in OpenCL.
    std::array<size_t, 3> extent{1, 1, 1};
    Format format{.pixel_size = 1};

    [[nodiscard]] size_t bytes() const { return extent[0] * extent[1] * extent[2] * format.pixel_size; }
    [[nodiscard]] bool lives_in_buffer() const {
        return type == CL_MEM_OBJECT_BUFFER || type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    }
};

class GlStore {
public:
    GlStore(const Gl& gl, GLuint name) : gl_(gl), name_(name) {}
    GlStore(const GlStore&) = delete;
    GlStore& operator=(const GlStore&) = delete;
    virtual ~GlStore() = default;

    [[nodiscard]] const Shape& shape() const { return shape_; }
    virtual void read(const Staging& destination) = 0;
    virtual void write(const Staging& source) = 0;

    /// Where GL keeps the contents now, if that is host memory which stays in place; otherwise null.
    virtual void* address() { return nullptr; }
    /// The same, and that memory stays allocated while this store lives, whatever the program does.
    virtual void* pin() { return nullptr; }

protected:
    const Gl& gl_;
    GLuint name_;
    Shape shape_;
};

std::unique_ptr<GlStore> open_buffer(const Gl& gl, GLuint name);
/// The buffer behind the buffer texture that is bound.
std::unique_ptr<GlStore> open_texture_buffer(const Gl& gl);
/// `bgra` says that OpenCL could hold the image in that order too.
std::unique_ptr<GlStore> open_texture(const Gl& gl, GLenum target, GLint level, GLuint name, bool bgra);
std::unique_ptr<GlStore> open_renderbuffer(const Gl& gl, GLuint name);

/// 0 for a target that cannot be shared.
cl_mem_object_type image_type_of(GLenum target);

/// A binding that ends with its scope, so the worker keeps none of the program's objects alive.
class Bound {
public:
    using Bind = void (*)(GLenum, GLuint);
    Bound(Bind bind, GLenum target, GLuint name) : bind_(bind), target_(target) { bind(target, name); }
    Bound(const Bound&) = delete;
    Bound& operator=(const Bound&) = delete;
    ~Bound() { bind_(target_, 0); }

private:
    Bind bind_;
    GLenum target_;
};

inline GLint level_parameter(const Gl& gl, GLenum target, GLint level, GLenum name) {
    GLint value = 0;
    gl.GetTexLevelParameteriv(target, level, name, &value);
    return value;
}

}  // namespace clgl::layer
