#include "gl_api.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clgl/error.hpp>

namespace clgl {
namespace {

GlBinding current_binding() {
    const auto binding = current_gl_binding();
    if (!binding)
        throw Error(Fault::bad_input, "no OpenGL context is current on this thread; make one current first");
    return *binding;
}

bool names_software_renderer(std::string_view renderer) {
    constexpr std::array names{"llvmpipe", "softpipe", "SwiftShader", "Software"};
    return std::ranges::any_of(
        names, [&](const char* name) { return renderer.find(name) != std::string_view::npos; });
}

}  // namespace

Gl::Gl(Api api) : GladGLContext{}, binding_(current_binding()) {
    const bool loaded = gladLoadGLContext(this, binding_.find_function) != 0;
    const std::string version = GetString != nullptr ? text(GL_VERSION) : "unknown";
    if (!loaded || (is_es() ? api == Api::desktop : VERSION_3_3 == 0)) {
        throw Error(
            Fault::unsupported,
            fmt::format("desktop OpenGL 3.3 is needed, but the current context is version {}", version));
    }
    renderer_ = text(GL_RENDERER);
    software_ = names_software_renderer(renderer_);
}

bool Gl::is_current() const {
    const auto current = current_gl_binding();
    return current && current->context == binding_.context;
}

std::optional<DeviceUuid> Gl::device_uuid() const {
    if (EXT_memory_object == 0) return std::nullopt;
    DeviceUuid uuid{};
    GetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, uuid.data());
    return uuid;
}

GLint Gl::integer(GLenum name) const {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
}

std::string Gl::text(GLenum name) const {
    const auto* value = reinterpret_cast<const char*>(GetString(name));
    return value != nullptr ? value : "";
}

GLint Gl::texture_parameter(GLenum target, GLenum name) const {
    GLint value = 0;
    GetTexParameteriv(target, name, &value);
    return value;
}

GLint Gl::level_parameter(GLenum target, GLint level, GLenum name) const {
    GLint value = 0;
    GetTexLevelParameteriv(target, level, name, &value);
    return value;
}

}  // namespace clgl
