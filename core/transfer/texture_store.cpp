// One level of a texture.
#include <fmt/core.h>

#include "gl_store.hpp"
#include "texture_target.hpp"

namespace clgl {
namespace {

class TextureStore final : public GlStore {
public:
    TextureStore(const Gl& gl, const TextureTarget& target, GLint level, GLuint name)
        : GlStore(name), target_(target), level_(level) {
        const BoundTexture bound(gl, target.binding, name);
        const Extent extent = level_extent(gl, target.face, level);
        if (extent == Extent{}) {
            require_complete(gl);
            refuse_object(CL_INVALID_GL_OBJECT,
                          fmt::format("GL texture {} has no image at level {}", name, level));
        }
        constexpr GLenum texture_border = 0x1005;  // The core header has no name for it.
        if (gl.is_compatibility_profile() && parameter(gl, texture_border) > 0)
            refuse_object(CL_INVALID_OPERATION, "the GL texture has a border");
        shape_ = {target.kind, target.type, extent,
                  static_cast<GLenum>(parameter(gl, GL_TEXTURE_INTERNAL_FORMAT))};
        formats_ = formats_for(shape_.internal_format, parameter(gl, GL_TEXTURE_RED_SIZE));
        if (stored_as_bgra(gl))
            formats_.insert(formats_.begin(),
                            {GL_BGRA, GL_UNSIGNED_BYTE, {CL_BGRA, CL_UNORM_INT8}, 4, Match::same_values});
        if (!formats_.empty()) shape_.format = formats_.front();
    }

    void verify(const Gl& gl) const override {
        if (!is_texture_of(gl, target_.binding, name_))
            refuse_object(CL_INVALID_GL_OBJECT, fmt::format("GL texture {} has been deleted", name_));
        const BoundTexture bound(gl, target_.binding, name_);
        if (level_extent(gl, target_.face, level_) != shape_.extent ||
            static_cast<GLenum>(parameter(gl, GL_TEXTURE_INTERNAL_FORMAT)) != shape_.internal_format) {
            refuse_object(
                CL_INVALID_GL_OBJECT,
                fmt::format("GL texture {} has been redefined with another size or format; share it anew",
                            name_));
        }
    }

    void require_complete(const Gl& gl) const override {
        const BoundTexture bound(gl, target_.binding, name_);
        if (const auto flaw = why_incomplete(gl, target_, level_)) refuse_object(flaw->code, flaw->reason);
    }

    [[nodiscard]] bool is_immutable(const Gl& gl) const override {
        const BoundTexture bound(gl, target_.binding, name_);
        return gl.ARB_texture_storage != 0 &&
               gl.texture_parameter(target_.binding, GL_TEXTURE_IMMUTABLE_FORMAT) != 0;
    }

    void read(ShaderCopier& copier, const Staging& destination) override {
        const Gl& gl = copier.gl();
        const auto image = destination.buffer != 0 ? for_shader(gl) : std::nullopt;
        if (image && copier.copy(*image, rows(destination), shape_.extent, shape_.format.pixel_size)) return;
        const BoundTexture bound(gl, target_.binding, name_);
        const PixelTransfer transfer = pixel_transfer(gl, PixelTransfer::Direction::pack, destination);
        gl.GetTexImage(target_.face, level_, shape_.format.layout, shape_.format.type, destination.host);
    }

    void write(ShaderCopier& copier, const Staging& source) override {
        const Gl& gl = copier.gl();
        const auto image = source.buffer != 0 ? for_shader(gl) : std::nullopt;
        if (image && copier.copy(rows(source), *image, shape_.extent, shape_.format.pixel_size)) return;
        const BoundTexture bound(gl, target_.binding, name_);
        const PixelTransfer transfer = pixel_transfer(gl, PixelTransfer::Direction::unpack, source);
        upload(gl, source.host);
    }

    [[nodiscard]] std::optional<TextureLevel> for_shader(const Gl& gl) const override {
        const BoundTexture bound(gl, target_.binding, name_);
        if (!suits_shader(gl)) return std::nullopt;
        return TextureLevel{target_.face, name_, level_};
    }

private:
    void upload(const Gl& gl, const void* pixels) const {
        const auto size = [&](std::size_t axis) { return static_cast<GLsizei>(shape_.extent[axis]); };
        const GLenum face = target_.face;
        const GLenum layout = shape_.format.layout;
        const GLenum type = shape_.format.type;
        switch (target_.dimensions + (target_.layered ? 1 : 0)) {
            case 1: gl.TexSubImage1D(face, level_, 0, size(0), layout, type, pixels); break;
            case 2: gl.TexSubImage2D(face, level_, 0, 0, size(0), size(1), layout, type, pixels); break;
            default: gl.TexSubImage3D(face, level_, 0, 0, 0, size(0), size(1), size(2), layout, type, pixels);
        }
    }

    [[nodiscard]] GLint parameter(const Gl& gl, GLenum name) const {
        return gl.level_parameter(target_.face, level_, name);
    }
    [[nodiscard]] BufferRows rows(const Staging& staging) const {
        return {staging.buffer, 0, shape_.extent[0]};
    }

    /// An image unit ignores an incomplete texture with no error, and the program may change that at any
    /// time.
    [[nodiscard]] bool suits_shader(const Gl& gl) const {
        if (shape_.format.match != Match::same_bits || why_incomplete(gl, target_, level_)) return false;
        const GLint minify = gl.texture_parameter(target_.binding, GL_TEXTURE_MIN_FILTER);
        const GLint magnify = gl.texture_parameter(target_.binding, GL_TEXTURE_MAG_FILTER);
        // Only a filter with mipmaps has had the other levels checked.
        if ((minify == GL_NEAREST || minify == GL_LINEAR) &&
            level_ != gl.texture_parameter(target_.binding, GL_TEXTURE_BASE_LEVEL))
            return false;
        return !shape_.format.is_integer() ||
               (magnify == GL_NEAREST && (minify == GL_NEAREST || minify == GL_NEAREST_MIPMAP_NEAREST));
    }

    /// A software renderer keeps the order that a texture was created from, and swaps channels slowly.
    [[nodiscard]] bool stored_as_bgra(const Gl& gl) const {
        const bool rgba8 = !formats_.empty() && formats_[0].match != Match::widened &&
                           formats_[0].image.image_channel_order == CL_RGBA &&
                           formats_[0].image.image_channel_data_type == CL_UNORM_INT8;
        if (!rgba8 || !gl.is_software() || gl.is_es() || target_.type != CL_MEM_OBJECT_IMAGE2D) return false;
        const GlFramebuffer framebuffer(gl);
        const BoundFramebuffer bound(gl, GL_READ_FRAMEBUFFER, framebuffer.name());
        gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target_.face, name_, level_);
        return gl.CheckFramebufferStatus(GL_READ_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE &&
               gl.integer(GL_IMPLEMENTATION_COLOR_READ_FORMAT) == GL_BGRA;
    }

    TextureTarget target_;
    GLint level_;
};

}  // namespace

std::unique_ptr<GlStore> open_texture(const Gl& gl, GLenum target, GLint level, GLuint name) {
    const auto found = find_target(target);
    if (!found) {
        refuse_object(CL_INVALID_VALUE,
                      target == GL_TEXTURE_CUBE_MAP
                          ? "a cube map is shared face by face: name one as the target"
                          : fmt::format("textures of target {:#06x} cannot be shared", target));
    }
    if (gl.IsTexture(name) == GL_FALSE)
        refuse_object(CL_INVALID_GL_OBJECT, fmt::format("there is no GL texture {}", name));
    if (!is_texture_of(gl, found->binding, name))
        refuse_object(CL_INVALID_GL_OBJECT,
                      fmt::format("GL texture {} is of another type than the target", name));
    if (target != GL_TEXTURE_BUFFER) return std::make_unique<TextureStore>(gl, *found, level, name);
    if (level != 0) refuse_object(CL_INVALID_MIP_LEVEL, "a buffer texture has only level 0");
    return open_buffer_texture(gl, name);
}

}  // namespace clgl
