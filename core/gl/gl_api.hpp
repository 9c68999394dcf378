// The GL entry points of one context: `gl.BindTexture(...)` is `glBindTexture(...)`.
#pragma once

#include <glad/gl.h>

#include <array>
#include <optional>
#include <string>

#include "gl_binding.hpp"

namespace clgl {

/// Identifies a GPU across GL, OpenCL and Vulkan.
using DeviceUuid = std::array<unsigned char, GL_UUID_SIZE_EXT>;

class Gl : public GladGLContext {
public:
    enum class Api { desktop, desktop_or_es };

    /// Adopts the context that is current on this thread. It must be desktop OpenGL 3.3 or newer, unless ES
    /// is allowed, where some of the functions do not work.
    explicit Gl(Api api = Api::desktop);
    // Objects keep a pointer to the Gl that made them.
    Gl(const Gl&) = delete;
    Gl& operator=(const Gl&) = delete;

    [[nodiscard]] const GlBinding& binding() const { return binding_; }
    [[nodiscard]] const std::string& renderer() const { return renderer_; }
    /// True where the CPU does the drawing, which changes what is fast.
    [[nodiscard]] bool is_software() const { return software_; }
    [[nodiscard]] bool is_compatibility_profile() const {
        return (integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
    }
    [[nodiscard]] bool is_es() const { return text(GL_VERSION).starts_with("OpenGL ES"); }
    /// Whether this very context is current on the calling thread. Its names mean nothing in another.
    [[nodiscard]] bool is_current() const;

    /// Nothing where GL does not say.
    [[nodiscard]] std::optional<DeviceUuid> device_uuid() const;

    [[nodiscard]] GLint integer(GLenum name) const;
    [[nodiscard]] std::string text(GLenum name) const;
    // Of the texture that is bound to `target`.
    [[nodiscard]] GLint texture_parameter(GLenum target, GLenum name) const;
    [[nodiscard]] GLint level_parameter(GLenum target, GLint level, GLenum name) const;

private:
    GlBinding binding_;
    std::string renderer_;
    bool software_ = false;
};

}  // namespace clgl
