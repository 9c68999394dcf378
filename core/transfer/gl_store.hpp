// The contents of one of the program's GL objects.
//
// Each function works in whichever context of the share group is current, and leaves its state and its
// error alone: so nothing here asks glGetError, and all that GL could refuse is ruled out beforehand.
// Failures throw an Error with the code that cl_khr_gl_sharing prescribes.
#pragma once

#include <CL/cl_gl.h>

#include <clgl/error.hpp>
#include <memory>

#include "formats.hpp"
#include "gl_state.hpp"
#include "shader_copier.hpp"

namespace clgl {

/// One of GL's buffers or images. Any buffer has the target GL_ARRAY_BUFFER.
struct GlName {
    GLenum target = 0;
    GLuint name = 0;
    GLint level = 0;

    auto operator<=>(const GlName&) const = default;
};

/// The other end of a copy: host memory, or the start of a GL buffer of our own.
struct Staging {
    void* host = nullptr;
    GLuint buffer = 0;
    std::size_t row_pitch = 0;  ///< In bytes; 0 where nothing is padded.
    std::size_t slice_pitch = 0;
};

struct Shape {
    cl_gl_object_type kind = CL_GL_OBJECT_BUFFER;
    cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
    Extent extent{1, 1, 1};
    GLenum internal_format = 0;
    Format format;

    [[nodiscard]] std::size_t bytes() const { return extent[0] * extent[1] * extent[2] * format.pixel_size; }
    [[nodiscard]] bool lives_in_buffer() const {
        return type == CL_MEM_OBJECT_BUFFER || type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    }
};

/// Which images may stand for a GL format.
enum class FormatRule {
    specification,  ///< Only those of cl_khr_gl_sharing.
    widen,  ///< Wider ones too. Depth is always one plain channel, so that one kernel serves every driver.
};

class GlStore {
public:
    GlStore(const GlStore&) = delete;
    GlStore& operator=(const GlStore&) = delete;
    virtual ~GlStore() = default;

    /// Its format is final only after choose_format.
    [[nodiscard]] const Shape& shape() const { return shape_; }
    /// Takes the closest format that the context's devices have, or refuses the GL format by name.
    void choose_format(cl_context context, cl_mem_flags flags, FormatRule rule);

    /// Throws if the object has been deleted, mapped, or given another size or format.
    virtual void verify(const Gl& gl) const = 0;
    /// Throws where cl_khr_gl_sharing would: for a texture that GL's rules call incomplete.
    virtual void require_complete(const Gl& /*gl*/) const {}

    /// Whether its storage can never be redefined.
    [[nodiscard]] virtual bool is_immutable(const Gl& /*gl*/) const { return false; }

    // Both follow verify. The copier is that of the current context.
    virtual void read(ShaderCopier& copier, const Staging& destination) = 0;
    virtual void write(ShaderCopier& copier, const Staging& source) = 0;

    /// The image as it is now, if a shader can copy its bits. It follows verify too.
    [[nodiscard]] virtual std::optional<TextureLevel> for_shader(const Gl& /*gl*/) const { return {}; }

    /// Where GL keeps the contents now, if that is host memory which stays in place; otherwise null.
    virtual void* address(const Gl& /*gl*/) { return nullptr; }
    /// The same, and that memory stays allocated while this store lives, whatever the program does. It
    /// changes GL state, so it is only for a context of our own.
    virtual void* pin(const Gl& /*gl*/) { return nullptr; }

protected:
    explicit GlStore(GLuint name) : name_(name) {}

    /// Sets up GL's pixel transfer for the staging memory. The call that follows is to pass `staging.host`.
    [[nodiscard]] PixelTransfer pixel_transfer(const Gl& gl, PixelTransfer::Direction direction,
                                               const Staging& staging) const;

    GLuint name_;
    Shape shape_;
    std::vector<Format> formats_;  ///< To choose from.
};

// A store's own GL objects are deleted only if it dies with the context of this `gl` current.
std::unique_ptr<GlStore> open_store(const Gl& gl, const GlName& object);
std::unique_ptr<GlStore> open_buffer(const Gl& gl, GLuint name);
std::unique_ptr<GlStore> open_buffer_texture(const Gl& gl, GLuint name);
/// For every target, the buffer texture's too.
std::unique_ptr<GlStore> open_texture(const Gl& gl, GLenum target, GLint level, GLuint name);
std::unique_ptr<GlStore> open_renderbuffer(const Gl& gl, GLuint name);

/// The program has named an object that cannot be shared as it is.
[[noreturn]] inline void refuse_object(cl_int code, const std::string& reason) {
    throw Error(Fault::bad_input, reason, code);
}

}  // namespace clgl
