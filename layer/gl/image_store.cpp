// Texture levels and renderbuffers.
#include <bit>

#include "driver.hpp"
#include "gl_store.hpp"
#include "gl_worker.hpp"

namespace clgl::layer {
namespace {

using Extent = std::array<size_t, 3>;

struct Target {
    GLenum binding;
    cl_gl_object_type kind;
    cl_mem_object_type type;
    size_t dimensions;  ///< Those that halve from one level to the next.
    bool layered = false;
};

std::optional<Target> find_target(GLenum target) {
    if (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z) {
        return Target{GL_TEXTURE_CUBE_MAP, CL_GL_OBJECT_TEXTURE2D, CL_MEM_OBJECT_IMAGE2D, 2};
    }
    switch (target) {
        case GL_TEXTURE_1D: return Target{target, CL_GL_OBJECT_TEXTURE1D, CL_MEM_OBJECT_IMAGE1D, 1};
        case GL_TEXTURE_1D_ARRAY:
            return Target{target, CL_GL_OBJECT_TEXTURE1D_ARRAY, CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true};
        case GL_TEXTURE_BUFFER:
            return Target{target, CL_GL_OBJECT_TEXTURE_BUFFER, CL_MEM_OBJECT_IMAGE1D_BUFFER, 1};
        case GL_TEXTURE_RECTANGLE:
        case GL_TEXTURE_2D: return Target{target, CL_GL_OBJECT_TEXTURE2D, CL_MEM_OBJECT_IMAGE2D, 2};
        case GL_TEXTURE_2D_ARRAY:
            return Target{target, CL_GL_OBJECT_TEXTURE2D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true};
        case GL_TEXTURE_3D: return Target{target, CL_GL_OBJECT_TEXTURE3D, CL_MEM_OBJECT_IMAGE3D, 3};
        default: return std::nullopt;
    }
}

Bound bind_texture(const Gl& gl, GLenum binding, GLuint name) {
    if (gl.IsTexture(name) == GL_FALSE) refuse(CL_INVALID_GL_OBJECT, "there is no GL texture of that name");
    gl.BindTexture(binding, name);
    check_gl(gl, CL_INVALID_GL_OBJECT, "the GL texture is of another type than the target");
    return {gl.BindTexture, binding, name};
}

Extent level_extent(const Gl& gl, GLenum target, GLint level) {
    const auto size = [&](GLenum name) {
        return static_cast<size_t>(level_parameter(gl, target, level, name));
    };
    return {size(GL_TEXTURE_WIDTH), size(GL_TEXTURE_HEIGHT), size(GL_TEXTURE_DEPTH)};
}

/// Applies GL's rules of completeness to the bound texture, and checks that it has this level.
void check_levels(const Gl& gl, GLenum face, const Target& target, GLint level) {
    const auto parameter = [&](GLenum name) {
        GLint value = 0;
        gl.GetTexParameteriv(target.binding, name, &value);
        return value;
    };
    GLint base = parameter(GL_TEXTURE_BASE_LEVEL);
    GLint last = parameter(GL_TEXTURE_MAX_LEVEL);
    if (const GLint allocated = parameter(GL_TEXTURE_IMMUTABLE_LEVELS); allocated > 0) {
        base = std::min(base, allocated - 1);
        last = std::clamp(last, base, allocated - 1);
    }
    Extent extent = level_extent(gl, face, base);
    const GLint format = level_parameter(gl, face, base, GL_TEXTURE_INTERNAL_FORMAT);
    gl.GetError();  // A GL older than 4.3 does not know every one of these.
    if (level < base) refuse(CL_INVALID_MIP_LEVEL, "the level is below the texture's base level");
    if (contains(extent, 0U)) refuse(CL_INVALID_GL_OBJECT, "the GL texture has no image at its base level");
    const size_t longest = *std::max_element(extent.begin(), extent.begin() + target.dimensions);
    last = std::min(last, base + static_cast<GLint>(std::bit_width(longest)) - 1);
    if (target.binding == GL_TEXTURE_RECTANGLE) last = 0;
    if (level > last) refuse(CL_INVALID_MIP_LEVEL, "the level is beyond the texture's last level");

    const GLint filter = parameter(GL_TEXTURE_MIN_FILTER);
    if (filter == GL_NEAREST || filter == GL_LINEAR) last = base;
    const bool cube = target.binding == GL_TEXTURE_CUBE_MAP;
    for (GLint needed = base; needed <= last; ++needed) {
        for (GLenum side = 0; side < (cube ? 6 : 1); ++side) {
            const GLenum image = cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + side : face;
            if (level_extent(gl, image, needed) == extent &&
                level_parameter(gl, image, needed, GL_TEXTURE_INTERNAL_FORMAT) == format) {
                continue;
            }
            refuse(
                CL_INVALID_GL_OBJECT,
                "the GL texture is incomplete; without mipmaps, set GL_TEXTURE_MIN_FILTER to GL_NEAREST or "
                "GL_LINEAR");
        }
        for (size_t axis = 0; axis < target.dimensions; ++axis)
            extent[axis] = std::max<size_t>(extent[axis] / 2, 1);
    }
}

/// Describes the staging memory to GL. `pack` is true for a copy out of GL.
Bound bind_staging(const Gl& gl, const Staging& staging, const Shape& shape, bool pack) {
    // GL counts the layers of a 1D array as rows, OpenCL as slices.
    const size_t row_pitch =
        shape.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? staging.slice_pitch : staging.row_pitch;
    const size_t rows = row_pitch != 0 && shape.extent[2] > 1 ? staging.slice_pitch / row_pitch : 0;
    gl.PixelStorei(pack ? GL_PACK_ROW_LENGTH : GL_UNPACK_ROW_LENGTH,
                   static_cast<GLint>(row_pitch / shape.format.pixel_size));
    gl.PixelStorei(pack ? GL_PACK_IMAGE_HEIGHT : GL_UNPACK_IMAGE_HEIGHT, static_cast<GLint>(rows));
    return {gl.BindBuffer, static_cast<GLenum>(pack ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER),
            staging.buffer};
}

class TextureStore final : public GlStore {
public:
    TextureStore(const Gl& gl, GLenum face, const Target& target, GLint level, GLuint name, bool bgra)
        : GlStore(gl, name), face_(face), target_(target), level_(level) {
        check_levels(gl, face, target, level);
        const Extent extent = level_extent(gl, face, level);
        if (contains(extent, 0U)) refuse(CL_INVALID_GL_OBJECT, "the GL texture has no image at that level");
        constexpr GLenum texture_border = 0x1005;  // Only the compatibility profile has borders.
        const GLint border = level_parameter(gl, face, level, texture_border);
        gl.GetError();
        if (border > 0) refuse(CL_INVALID_OPERATION, "the GL texture has a border");
        shape_ = {target.kind, target.type, extent,
                  find_format(level_parameter(gl, face, level, GL_TEXTURE_INTERNAL_FORMAT),
                              level_parameter(gl, face, level, GL_TEXTURE_RED_SIZE))};
        if (bgra && shape_.format.internal == GL_RGBA8 && stored_as_bgra()) {
            shape_.format.layout = GL_BGRA;
            shape_.format.image.image_channel_order = CL_BGRA;
        }
    }

    void read(const Staging& destination) override {
        const Bound texture = bind_texture(gl_, target_.binding, name_);
        // GL would write past the end of the destination.
        if (level_extent(gl_, face_, level_) != shape_.extent) {
            refuse(CL_INVALID_GL_OBJECT, "the GL texture has changed its size");
        }
        const Bound staging = bind_staging(gl_, destination, shape_, true);
        gl_.GetTexImage(face_, level_, shape_.format.layout, shape_.format.type, destination.host);
        check_gl(gl_, CL_INVALID_GL_OBJECT, "the GL texture has changed its format");
    }

    void write(const Staging& source) override {
        const Bound texture = bind_texture(gl_, target_.binding, name_);
        const Bound staging = bind_staging(gl_, source, shape_, false);
        const auto size = [&](size_t axis) { return static_cast<GLsizei>(shape_.extent[axis]); };
        const GLenum layout = shape_.format.layout;
        const GLenum type = shape_.format.type;
        switch (target_.dimensions + (target_.layered ? 1 : 0)) {
            case 1: gl_.TexSubImage1D(face_, level_, 0, size(0), layout, type, source.host); break;
            case 2:
                gl_.TexSubImage2D(face_, level_, 0, 0, size(0), size(1), layout, type, source.host);
                break;
            default:
                gl_.TexSubImage3D(face_, level_, 0, 0, 0, size(0), size(1), size(2), layout, type,
                                  source.host);
        }
        check_gl(gl_, CL_INVALID_GL_OBJECT, "the GL texture has changed its size or format");
    }

private:
    /// A software renderer keeps the order that a texture was created from, and swaps channels slowly.
    [[nodiscard]] bool stored_as_bgra() const {
        if (!gl_.is_software() || target_.type != CL_MEM_OBJECT_IMAGE2D) return false;
        const GlFramebuffer framebuffer(gl_);
        const Bound bound(gl_.BindFramebuffer, GL_READ_FRAMEBUFFER, framebuffer.name());
        gl_.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, face_, name_, level_);
        gl_.CheckFramebufferStatus(GL_READ_FRAMEBUFFER);
        const GLint order = gl_.integer(GL_IMPLEMENTATION_COLOR_READ_FORMAT);
        return gl_.GetError() == GL_NO_ERROR && order == GL_BGRA;
    }

    GLenum face_;
    Target target_;
    GLint level_;
};

/// GL can read a renderbuffer into memory, but can fill it only from another image.
class RenderbufferStore final : public GlStore {
public:
    RenderbufferStore(const Gl& gl, GLuint name) : GlStore(gl, name), target_(gl), source_(gl) {
        const Bound bound = bind();
        const auto parameter = [&](GLenum what) {
            GLint value = 0;
            gl.GetRenderbufferParameteriv(GL_RENDERBUFFER, what, &value);
            return value;
        };
        width_ = parameter(GL_RENDERBUFFER_WIDTH);
        height_ = parameter(GL_RENDERBUFFER_HEIGHT);
        if (width_ == 0 || height_ == 0) refuse(CL_INVALID_GL_OBJECT, "the GL renderbuffer has no storage");
        if (parameter(GL_RENDERBUFFER_SAMPLES) > 0)
            refuse(CL_INVALID_OPERATION, "the GL renderbuffer is multisampled");
        shape_ = {
            CL_GL_OBJECT_RENDERBUFFER,
            CL_MEM_OBJECT_IMAGE2D,
            {static_cast<size_t>(width_), static_cast<size_t>(height_), 1},
            find_format(parameter(GL_RENDERBUFFER_INTERNAL_FORMAT), parameter(GL_RENDERBUFFER_RED_SIZE))};
    }

    void read(const Staging& destination) override {
        attach();
        const Bound framebuffer(gl_.BindFramebuffer, GL_FRAMEBUFFER, target_.name());
        const Bound staging = bind_staging(gl_, destination, shape_, true);
        gl_.ReadPixels(0, 0, width_, height_, shape_.format.layout, shape_.format.type, destination.host);
        check_gl(gl_, CL_INVALID_GL_OBJECT, "the GL renderbuffer cannot be read");
    }

    void write(const Staging& source) override {
        const Format& format = shape_.format;
        if (relay_.name() == 0) make_relay();
        attach();
        const Bound texture(gl_.BindTexture, GL_TEXTURE_2D, relay_.name());
        const Bound staging = bind_staging(gl_, source, shape_, false);
        gl_.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width_, height_, format.layout, format.type, source.host);
        const Bound from(gl_.BindFramebuffer, GL_READ_FRAMEBUFFER, source_.name());
        const Bound to(gl_.BindFramebuffer, GL_DRAW_FRAMEBUFFER, target_.name());
        gl_.BlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_,
                            format.is_depth() ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
        check_gl(gl_, CL_INVALID_GL_OBJECT, "the GL renderbuffer cannot be written");
    }

private:
    [[nodiscard]] Bound bind() const {
        if (gl_.IsRenderbuffer(name_) == GL_FALSE) {
            refuse(CL_INVALID_GL_OBJECT, "there is no GL renderbuffer of that name");
        }
        return {gl_.BindRenderbuffer, GL_RENDERBUFFER, name_};
    }

    /// Readies the bound framebuffer for one image of this format, and returns where that goes.
    [[nodiscard]] GLenum attachment() const {
        if (!shape_.format.is_depth()) return GL_COLOR_ATTACHMENT0;
        gl_.DrawBuffer(GL_NONE);
        gl_.ReadBuffer(GL_NONE);
        return GL_DEPTH_ATTACHMENT;
    }

    /// GL promises to show another context's changes only after an object is attached anew.
    void attach() const {
        const Bound renderbuffer = bind();
        const Bound framebuffer(gl_.BindFramebuffer, GL_FRAMEBUFFER, target_.name());
        gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment(), GL_RENDERBUFFER, name_);
    }

    void make_relay() {
        const Format& format = shape_.format;
        relay_ = GlTexture(gl_);
        const Bound texture(gl_.BindTexture, GL_TEXTURE_2D, relay_.name());
        gl_.TexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.internal), width_, height_, 0,
                       format.layout, format.type, nullptr);
        const Bound framebuffer(gl_.BindFramebuffer, GL_FRAMEBUFFER, source_.name());
        gl_.FramebufferTexture2D(GL_FRAMEBUFFER, attachment(), GL_TEXTURE_2D, relay_.name(), 0);
    }

    GLsizei width_ = 0;
    GLsizei height_ = 0;
    GlFramebuffer target_;
    GlFramebuffer source_;
    GlTexture relay_;
};

}  // namespace

cl_mem_object_type image_type_of(GLenum target) {
    return find_target(target).value_or(Target{}).type;
}

std::unique_ptr<GlStore> open_texture(const Gl& gl, GLenum target, GLint level, GLuint name, bool bgra) {
    const Target found = find_target(target).value();
    const Bound bound = bind_texture(gl, found.binding, name);
    if (target != GL_TEXTURE_BUFFER)
        return std::make_unique<TextureStore>(gl, target, found, level, name, bgra);
    if (level != 0) refuse(CL_INVALID_MIP_LEVEL, "a buffer texture has only level 0");
    return open_texture_buffer(gl);
}

std::unique_ptr<GlStore> open_renderbuffer(const Gl& gl, GLuint name) {
    return std::make_unique<RenderbufferStore>(gl, name);
}

}  // namespace clgl::layer
