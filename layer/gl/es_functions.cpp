#include "es_functions.hpp"

#include <cstring>

#include "gl_store.hpp"

namespace clgl::layer {
namespace {

/// A worker has a thread to itself.
thread_local const Gl* es = nullptr;
thread_local GladGLContext original;
/// GL_PACK_IMAGE_HEIGHT, which ES does not have.
thread_local GLint rows_in_slice = 0;

[[noreturn]] void refuse_copy() {
    refuse_object(CL_INVALID_GL_OBJECT, "OpenGL ES cannot copy an object of this format or storage");
}

template <auto Function, typename... Args>
void GLAD_API_PTR checked(Args... args) {
    while (es->GetError() != GL_NO_ERROR) {  // From the desktop's settings, which ES has no use for.
    }
    (original.*Function)(args...);
    if (es->GetError() != GL_NO_ERROR) refuse_copy();
}

void GLAD_API_PTR pixel_store(GLenum name, GLint value) {
    if (name == GL_PACK_IMAGE_HEIGHT) rows_in_slice = value;
    original.PixelStorei(name, value);
}

void GLAD_API_PTR read_buffer(GLenum target, GLintptr offset, GLsizeiptr size, void* bytes) {
    const void* mapped = es->MapBufferRange(target, offset, size, GL_MAP_READ_BIT);
    if (mapped == nullptr) refuse_copy();
    std::memcpy(bytes, mapped, size);
    es->UnmapBuffer(target);
}

/// ES reads only from a framebuffer, so one layer at a time.
void GLAD_API_PTR read_texture(GLenum face, GLint level, GLenum layout, GLenum type, void* pixels) {
    const GLuint name = bound_to(*es, is_cube_face(face) ? GL_TEXTURE_CUBE_MAP : face);
    const auto side = [&](GLenum which) { return es->level_parameter(face, level, which); };
    const GLint height = side(GL_TEXTURE_HEIGHT);
    const GlFramebuffer framebuffer(*es);
    const BoundFramebuffer bound(*es, GL_READ_FRAMEBUFFER, framebuffer.name());
    for (GLint layer = 0; layer < side(GL_TEXTURE_DEPTH); ++layer) {
        if (face == GL_TEXTURE_3D || face == GL_TEXTURE_2D_ARRAY) {
            es->FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name, level, layer);
        } else {
            es->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, face, name, level);
        }
        es->PixelStorei(GL_PACK_SKIP_ROWS, layer * (rows_in_slice != 0 ? rows_in_slice : height));
        es->ReadPixels(0, 0, side(GL_TEXTURE_WIDTH), height, layout, type, pixels);
    }
}

}  // namespace

void stand_in_for_desktop(Gl& gl) {
    es = &gl;
    original = gl;
    gl.GetBufferSubData = read_buffer;
    gl.GetTexImage = read_texture;
    gl.PixelStorei = pixel_store;
    gl.ClampColor = [](GLenum /*target*/, GLenum /*clamp*/) {};
    gl.DrawBuffer = [](GLenum /*buffer*/) {};
    gl.BufferSubData = checked<&GladGLContext::BufferSubData>;
    gl.ReadPixels = checked<&GladGLContext::ReadPixels>;
    gl.TexImage2D = checked<&GladGLContext::TexImage2D>;
    gl.TexSubImage2D = checked<&GladGLContext::TexSubImage2D>;
    gl.TexSubImage3D = checked<&GladGLContext::TexSubImage3D>;
    gl.ARB_texture_buffer_range = 1;  // Wherever ES has buffer textures.
    gl.EXT_memory_object_fd = 0;      // Imported images are of integers, which ES need not read as they are.
}

}  // namespace clgl::layer
