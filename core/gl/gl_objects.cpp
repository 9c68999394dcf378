#include "gl_objects.hpp"

#include <array>
#include <clgl/error.hpp>
#include <string>

namespace clgl {
namespace {

/// Returns the compiler's log, which matters only if linking then fails.
std::string attach_shader(const Gl& gl, GLuint program, GLenum stage, std::string_view source) {
    const GLuint shader = gl.CreateShader(stage);
    const char* text = source.data();
    const auto length = static_cast<GLint>(source.size());
    gl.ShaderSource(shader, 1, &text, &length);
    gl.CompileShader(shader);
    std::array<char, 4096> log{};
    gl.GetShaderInfoLog(shader, log.size(), nullptr, log.data());
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader);  // The program keeps it alive.
    return log.data();
}

}  // namespace

GlProgram::GlProgram(const Gl& gl, std::string_view vertex_source, std::string_view fragment_source)
    : gl_(gl), name_(gl.CreateProgram()) {
    link(attach_shader(gl, name_, GL_VERTEX_SHADER, vertex_source) +
         attach_shader(gl, name_, GL_FRAGMENT_SHADER, fragment_source));
}

GlProgram::GlProgram(const Gl& gl, std::string_view compute_source) : gl_(gl), name_(gl.CreateProgram()) {
    link(attach_shader(gl, name_, GL_COMPUTE_SHADER, compute_source));
}

void GlProgram::link(const std::string& compile_log) {
    gl_.LinkProgram(name_);
    GLint linked = GL_FALSE;
    gl_.GetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return;

    std::array<char, 4096> link_log{};
    gl_.GetProgramInfoLog(name_, link_log.size(), nullptr, link_log.data());
    gl_.DeleteProgram(name_);
    throw Error(Fault::failed, "glLinkProgram failed:\n" + compile_log + link_log.data());
}

void GlFence::place() {
    clear();
    sync_ = gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

void GlFence::wait() {
    if (sync_ == nullptr) return;
    constexpr GLuint64 one_second = 1'000'000'000;
    GLenum result = GL_TIMEOUT_EXPIRED;
    while (result == GL_TIMEOUT_EXPIRED)
        result = gl_.ClientWaitSync(sync_, GL_SYNC_FLUSH_COMMANDS_BIT, one_second);
    clear();
    if (result == GL_WAIT_FAILED)
        throw Error(Fault::failed, "glClientWaitSync failed: the GL context may be lost");
}

void GlFence::clear() {
    if (sync_ != nullptr) gl_.DeleteSync(std::exchange(sync_, nullptr));
}

}  // namespace clgl
