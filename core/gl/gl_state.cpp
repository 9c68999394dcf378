#include "gl_state.hpp"

#include <fmt/core.h>

#include <clgl/error.hpp>

namespace clgl {
namespace {

constexpr std::array<GLenum, 7> unpack_settings{
    GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_ALIGNMENT, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES,  GL_UNPACK_SWAP_BYTES};
constexpr std::array<GLenum, 7> pack_settings{GL_PACK_ROW_LENGTH,  GL_PACK_IMAGE_HEIGHT, GL_PACK_ALIGNMENT,
                                              GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,    GL_PACK_SKIP_IMAGES,
                                              GL_PACK_SWAP_BYTES};

}  // namespace

GLuint bound_to(const Gl& gl, GLenum target) {
    switch (target) {
        case GL_PIXEL_PACK_BUFFER: return gl.integer(GL_PIXEL_PACK_BUFFER_BINDING);
        case GL_PIXEL_UNPACK_BUFFER: return gl.integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
        case GL_TEXTURE_1D: return gl.integer(GL_TEXTURE_BINDING_1D);
        case GL_TEXTURE_1D_ARRAY: return gl.integer(GL_TEXTURE_BINDING_1D_ARRAY);
        case GL_TEXTURE_2D: return gl.integer(GL_TEXTURE_BINDING_2D);
        case GL_TEXTURE_2D_ARRAY: return gl.integer(GL_TEXTURE_BINDING_2D_ARRAY);
        case GL_TEXTURE_3D: return gl.integer(GL_TEXTURE_BINDING_3D);
        case GL_TEXTURE_CUBE_MAP: return gl.integer(GL_TEXTURE_BINDING_CUBE_MAP);
        case GL_TEXTURE_RECTANGLE: return gl.integer(GL_TEXTURE_BINDING_RECTANGLE);
        case GL_TEXTURE_BUFFER: return gl.integer(GL_TEXTURE_BINDING_BUFFER);
        case GL_READ_FRAMEBUFFER: return gl.integer(GL_READ_FRAMEBUFFER_BINDING);
        case GL_DRAW_FRAMEBUFFER: return gl.integer(GL_DRAW_FRAMEBUFFER_BINDING);
        default: return gl.integer(target);  // The copy targets are their own query.
    }
}

BoundBuffer::BoundBuffer(const Gl& gl, GLenum target, GLuint buffer)
    : GlScope(gl), target_(target), previous_(bound_to(gl, target)) {
    gl.BindBuffer(target, buffer);
}

void BoundBuffer::require_size(std::size_t bytes, const char* call) const {
    GLint64 size = 0;
    gl_.GetBufferParameteri64v(target_, GL_BUFFER_SIZE, &size);
    if (static_cast<std::size_t>(size) != bytes) {
        throw Error(Fault::failed,
                    fmt::format("{} could not allocate {} bytes: GL is out of memory", call, bytes));
    }
}

BoundTexture::BoundTexture(const Gl& gl, GLenum target, GLuint texture)
    : GlScope(gl), target_(target), previous_(bound_to(gl, target)) {
    gl.BindTexture(target, texture);
}

bool is_texture_of(const Gl& gl, GLenum target, GLuint name) {
    if (gl.IsTexture(name) == GL_FALSE) return false;
    // Buffer textures have no parameters, and Mesa 22.3 knows this one only in the core profile.
    if (gl.VERSION_4_5 != 0 && target != GL_TEXTURE_BUFFER && !gl.is_compatibility_profile()) {
        GLint own_target = 0;
        gl.GetTextureParameteriv(name, GL_TEXTURE_TARGET, &own_target);
        return static_cast<GLenum>(own_target) == target;
    }
    const BoundTexture attempt(gl, target, name);
    return bound_to(gl, target) == name;
}

BoundRenderbuffer::BoundRenderbuffer(const Gl& gl, GLuint renderbuffer)
    : GlScope(gl), previous_(gl.integer(GL_RENDERBUFFER_BINDING)) {
    gl.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
}

BoundFramebuffer::BoundFramebuffer(const Gl& gl, GLenum target, GLuint framebuffer)
    : GlScope(gl), target_(target), previous_(bound_to(gl, target)) {
    gl.BindFramebuffer(target, framebuffer);
}

Disabled::Disabled(const Gl& gl, std::initializer_list<GLenum> capabilities) : GlScope(gl) {
    for (const GLenum capability : capabilities) {
        if (gl.IsEnabled(capability) == GL_FALSE) continue;
        were_enabled_.push_back(capability);
        gl.Disable(capability);
    }
}

Disabled::~Disabled() {
    for (const GLenum capability : were_enabled_) gl_.Enable(capability);
}

UsedProgram::UsedProgram(const Gl& gl, GLuint program)
    : GlScope(gl), previous_(gl.integer(GL_CURRENT_PROGRAM)) {
    gl.UseProgram(program);
}

BoundImage::BoundImage(const Gl& gl, GLuint unit, GLuint texture, GLint level, std::optional<GLint> layer,
                       GLenum format)
    : GlScope(gl), unit_(unit) {
    constexpr std::array<GLenum, 6> names{GL_IMAGE_BINDING_NAME,    GL_IMAGE_BINDING_LEVEL,
                                          GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER,
                                          GL_IMAGE_BINDING_ACCESS,  GL_IMAGE_BINDING_FORMAT};
    for (std::size_t i = 0; i < names.size(); ++i) gl.GetIntegeri_v(names[i], unit, &previous_[i]);
    gl.BindImageTexture(unit, texture, level, layer ? GL_FALSE : GL_TRUE, layer.value_or(0), GL_READ_WRITE,
                        format);
}

BoundImage::~BoundImage() {
    const auto [texture, level, layered, layer, access, format] = previous_;
    gl_.BindImageTexture(unit_, texture, level, static_cast<GLboolean>(layered), layer, access, format);
}

PlainDrawing::PlainDrawing(const Gl& gl, GLuint vertex_array)
    : GlScope(gl),
      disabled_(gl, {GL_BLEND, GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_TEST, GL_FRAMEBUFFER_SRGB,
                     GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SCISSOR_TEST, GL_STENCIL_TEST}),
      vertex_array_(gl.integer(GL_VERTEX_ARRAY_BINDING)) {
    if (gl.is_compatibility_profile()) {
        constexpr GLenum alpha_test = 0x0BC0;  // The core header has no name for it.
        legacy_disabled_.emplace(gl, std::initializer_list<GLenum>{alpha_test});
    }
    gl.GetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
    gl.GetBooleanv(GL_COLOR_WRITEMASK, colour_mask_.data());
    gl.BindVertexArray(vertex_array);
    gl.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl.ColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

PlainDrawing::~PlainDrawing() {
    gl_.ColorMaski(0, colour_mask_[0], colour_mask_[1], colour_mask_[2], colour_mask_[3]);
    gl_.PolygonMode(GL_FRONT_AND_BACK, polygon_mode_[0]);
    gl_.BindVertexArray(vertex_array_);
}

PlainPixelValues::PlainPixelValues(const Gl& gl) : GlScope(gl) {
    if (!gl.is_compatibility_profile()) return;
    const auto reset = [&](GLenum name, GLfloat plain) {
        GLfloat value = plain;
        gl.GetFloatv(name, &value);
        if (value == plain) return;
        previous_.emplace_back(name, value);
        set(name, plain);
    };
    // The core header has no names for these: GL_MAP_COLOR, then the scales of red, green, blue, alpha and
    // depth, each followed by its bias.
    reset(0x0D10, 0);
    for (const GLenum scale : {0x0D14, 0x0D18, 0x0D1A, 0x0D1C, 0x0D1E}) {
        reset(scale, 1);
        reset(scale + 1, 0);
    }
}

PlainPixelValues::~PlainPixelValues() {
    for (const auto& [name, value] : previous_) set(name, value);
}

void PlainPixelValues::set(GLenum name, GLfloat value) const {
    using Set = void(GLAD_API_PTR*)(GLenum, GLfloat);
    reinterpret_cast<Set>(gl_.binding().find_function("glPixelTransferf"))(name, value);
}

PixelTransfer::PixelTransfer(const Gl& gl, Direction direction, GLuint buffer, int row_length,
                             int image_height)
    : GlScope(gl),
      buffer_(gl, direction == Direction::pack ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER, buffer),
      names_(direction == Direction::pack ? pack_settings : unpack_settings) {
    const std::array<GLint, 7> wanted{row_length, image_height, 1, 0, 0, 0, GL_FALSE};
    for (std::size_t i = 0; i < names_.size(); ++i) {
        previous_[i] = gl.integer(names_[i]);
        gl.PixelStorei(names_[i], wanted[i]);
    }
}

PixelTransfer::~PixelTransfer() {
    for (std::size_t i = 0; i < names_.size(); ++i) gl_.PixelStorei(names_[i], previous_[i]);
}

}  // namespace clgl
