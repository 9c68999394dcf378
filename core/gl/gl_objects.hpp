// Owners of GL objects. One that dies while its context is not current leaves its object to die with
// that context, because deleting the name would hit an object of whichever context is current instead.
#pragma once

#include <string_view>
#include <utility>

#include "gl_api.hpp"

namespace clgl {

/// Any object that GL makes with glGen* and destroys with glDelete*.
template <auto Generate, auto Delete>
class GlObject {
public:
    GlObject() = default;
    explicit GlObject(const Gl& gl) : gl_(&gl) { (gl.*Generate)(1, &name_); }
    GlObject(GlObject&& other) noexcept : gl_(other.gl_), name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(gl_, other.gl_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlObject() {
        if (name_ != 0 && gl_->is_current()) (gl_->*Delete)(1, &name_);
    }

    /// 0 for a default-constructed or moved-from owner.
    [[nodiscard]] GLuint name() const { return name_; }

private:
    const Gl* gl_ = nullptr;
    GLuint name_ = 0;
};

using GlBuffer = GlObject<&Gl::GenBuffers, &Gl::DeleteBuffers>;
using GlFramebuffer = GlObject<&Gl::GenFramebuffers, &Gl::DeleteFramebuffers>;
using GlMemoryObject = GlObject<&Gl::CreateMemoryObjectsEXT, &Gl::DeleteMemoryObjectsEXT>;
using GlQuery = GlObject<&Gl::GenQueries, &Gl::DeleteQueries>;
using GlRenderbuffer = GlObject<&Gl::GenRenderbuffers, &Gl::DeleteRenderbuffers>;
using GlSemaphore = GlObject<&Gl::GenSemaphoresEXT, &Gl::DeleteSemaphoresEXT>;
using GlTexture = GlObject<&Gl::GenTextures, &Gl::DeleteTextures>;
using GlVertexArray = GlObject<&Gl::GenVertexArrays, &Gl::DeleteVertexArrays>;

/// A linked vertex and fragment shader, or a compute shader. A build error throws with GL's log.
class GlProgram {
public:
    GlProgram(const Gl& gl, std::string_view vertex_source, std::string_view fragment_source);
    GlProgram(const Gl& gl, std::string_view compute_source);
    GlProgram(const GlProgram&) = delete;
    GlProgram& operator=(const GlProgram&) = delete;
    ~GlProgram() {
        if (gl_.is_current()) gl_.DeleteProgram(name_);
    }

    [[nodiscard]] GLuint name() const { return name_; }
    [[nodiscard]] GLint uniform(const char* uniform_name) const {
        return gl_.GetUniformLocation(name_, uniform_name);
    }

private:
    void link(const std::string& compile_log);

    const Gl& gl_;
    GLuint name_;
};

/// Marks a point in GL's command stream that the host can wait for.
class GlFence {
public:
    explicit GlFence(const Gl& gl) : gl_(gl) {}
    GlFence(const GlFence&) = delete;
    GlFence& operator=(const GlFence&) = delete;
    ~GlFence() {
        if (gl_.is_current()) clear();
    }

    /// Moves the mark behind every command issued so far.
    void place();
    /// Blocks until GL has passed the mark. Returns at once if there is none.
    void wait();

private:
    void clear();

    const Gl& gl_;
    GLsync sync_ = nullptr;
};

}  // namespace clgl
