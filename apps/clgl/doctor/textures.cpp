// Which texture targets and formats share. Bytes go each way by OpenCL's image copies, so nothing is
// compiled.
#include <clgl/session.hpp>

#include "cl_api.hpp"
#include "gl_objects.hpp"
#include "probes.hpp"

namespace clgl::doctor {
namespace {

using Bytes = std::vector<unsigned char>;
constexpr GLsizei side = 8;

struct Target {
    const char* name;
    GLenum target;
    GLsizei height = side;
    GLsizei depth = 1;
};

struct Format {
    const char* name;
    GLint internal;
    GLenum layout;
    GLenum type;
    std::size_t pixel_size;
};

// In both lists the core comes first, since a crash ends the survey.
constexpr std::array targets{
    Target{"2D", GL_TEXTURE_2D},
    Target{"rectangle", GL_TEXTURE_RECTANGLE},
    Target{"cube-face", GL_TEXTURE_CUBE_MAP_NEGATIVE_Z},
    Target{"3D", GL_TEXTURE_3D, side, 2},
    Target{"2D-array", GL_TEXTURE_2D_ARRAY, side, 2},
    Target{"1D", GL_TEXTURE_1D, 1},
    Target{"1D-array", GL_TEXTURE_1D_ARRAY},
    Target{"buffer", GL_TEXTURE_BUFFER, 1},
    Target{"renderbuffer", GL_RENDERBUFFER},
    Target{"multisample", GL_TEXTURE_2D_MULTISAMPLE},
    Target{"multisample-array", GL_TEXTURE_2D_MULTISAMPLE_ARRAY, side, 2},
};

constexpr std::array formats{
    Format{"RGBA8", GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    Format{"RGBA16", GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 8},
    Format{"RGBA16F", GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8},
    Format{"RGBA32F", GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    Format{"RGBA8I", GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE, 4},
    Format{"RGBA16I", GL_RGBA16I, GL_RGBA_INTEGER, GL_SHORT, 8},
    Format{"RGBA32I", GL_RGBA32I, GL_RGBA_INTEGER, GL_INT, 16},
    Format{"RGBA8UI", GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, 4},
    Format{"RGBA16UI", GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, 8},
    Format{"RGBA32UI", GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
    Format{"R8", GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
    Format{"R16F", GL_R16F, GL_RED, GL_HALF_FLOAT, 2},
    Format{"R32F", GL_R32F, GL_RED, GL_FLOAT, 4},
    Format{"R32UI", GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4},
    Format{"RG8", GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2},
    Format{"RG16F", GL_RG16F, GL_RG, GL_HALF_FLOAT, 4},
    Format{"RG32F", GL_RG32F, GL_RG, GL_FLOAT, 8},
    Format{"SRGB8_ALPHA8", GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    Format{"DEPTH16", GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2},
    Format{"DEPTH32F", GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4},
    Format{"DEPTH24_STENCIL8", GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4},
};

/// Read as any of the formats, these bytes are ordinary numbers in its range, which no driver may alter.
Bytes pattern(std::size_t size, std::size_t stride) {
    Bytes bytes(size);
    for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<unsigned char>(0x11 + i * stride % 43);
    return bytes;
}

/// A GL object of one target and format, left bound.
class TestTexture {
public:
    TestTexture(const Gl& gl, const Target& target, const Format& format)
        : gl_(gl),
          target_(target),
          format_(format),
          texture_(gl),
          buffer_(gl),
          renderbuffer_(gl),
          framebuffer_(gl) {
        const GLenum binding = target.target == GL_TEXTURE_CUBE_MAP_NEGATIVE_Z ? GL_TEXTURE_CUBE_MAP
                               : target.target == GL_RENDERBUFFER              ? GL_TEXTURE_2D
                                                                               : target.target;
        gl.BindTexture(binding, texture_.name());
        if (!multisampled() && binding != GL_TEXTURE_BUFFER) {
            gl.TexParameteri(binding, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            gl.TexParameteri(binding, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        }
        fill();
        gl.Finish();
    }

    /// OpenCL's image copies do not take multisample or stencil images.
    [[nodiscard]] bool copyable() const { return !multisampled() && format_.layout != GL_DEPTH_STENCIL; }

    /// What it was filled with.
    [[nodiscard]] const Bytes& contents() const { return contents_; }

    [[nodiscard]] cl::ImageGL share(const cl::Context& context) const {
        const cl_mem_flags access = copyable() ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
        if (target_.target != GL_RENDERBUFFER) return {context, access, target_.target, 0, texture_.name()};
        const cl::BufferRenderGL shared(context, access, renderbuffer_.name());
        return cl::ImageGL(shared(), true);
    }

    [[nodiscard]] Bytes read() const {
        Bytes bytes(contents_.size());
        if (target_.target == GL_TEXTURE_BUFFER) {
            gl_.GetBufferSubData(GL_TEXTURE_BUFFER, 0, std::ssize(bytes), bytes.data());
        } else if (target_.target == GL_RENDERBUFFER) {
            gl_.ReadPixels(0, 0, side, side, format_.layout, format_.type, bytes.data());
        } else {
            gl_.GetTexImage(target_.target, 0, format_.layout, format_.type, bytes.data());
        }
        return bytes;
    }

private:
    [[nodiscard]] bool multisampled() const {
        return target_.target == GL_TEXTURE_2D_MULTISAMPLE ||
               target_.target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
    }

    void fill() const {
        const auto [name, target, height, depth] = target_;
        const GLint internal = format_.internal;
        const GLenum layout = format_.layout;
        const GLenum type = format_.type;
        const auto fill_2d = [&, rows = height](GLenum image) {
            gl_.TexImage2D(image, 0, internal, side, rows, 0, layout, type, contents_.data());
        };
        switch (target) {
            case GL_TEXTURE_1D:
                return gl_.TexImage1D(target, 0, internal, side, 0, layout, type, contents_.data());
            case GL_TEXTURE_3D:
            case GL_TEXTURE_2D_ARRAY:
                return gl_.TexImage3D(target, 0, internal, side, height, depth, 0, layout, type,
                                      contents_.data());
            case GL_TEXTURE_2D_MULTISAMPLE:
                return gl_.TexImage2DMultisample(target, 4, internal, side, height, GL_TRUE);
            case GL_TEXTURE_2D_MULTISAMPLE_ARRAY:
                return gl_.TexImage3DMultisample(target, 4, internal, side, height, depth, GL_TRUE);
            case GL_TEXTURE_CUBE_MAP_NEGATIVE_Z:
                for (GLenum face = GL_TEXTURE_CUBE_MAP_POSITIVE_X; face <= target; ++face) fill_2d(face);
                return;
            case GL_TEXTURE_BUFFER:
                gl_.BindBuffer(target, buffer_.name());
                gl_.BufferData(target, std::ssize(contents_), contents_.data(), GL_DYNAMIC_DRAW);
                return gl_.TexBuffer(target, internal, buffer_.name());
            case GL_RENDERBUFFER: fill_2d(GL_TEXTURE_2D); return copy_to_renderbuffer();
            default: return fill_2d(target);
        }
    }

    /// Leaves it as what glReadPixels reads.
    void copy_to_renderbuffer() const {
        gl_.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer_.name());
        gl_.RenderbufferStorage(GL_RENDERBUFFER, format_.internal, side, side);
        gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
        gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
        gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER,
                                    renderbuffer_.name());
        gl_.DrawBuffer(GL_COLOR_ATTACHMENT1);
        gl_.BlitFramebuffer(0, 0, side, side, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        gl_.ReadBuffer(GL_COLOR_ATTACHMENT1);
    }

    const Gl& gl_;
    Target target_;
    Format format_;
    GlTexture texture_;
    GlBuffer buffer_;
    GlRenderbuffer renderbuffer_;
    GlFramebuffer framebuffer_;
    Bytes contents_ = pattern(format_.pixel_size * side * target_.height * target_.depth, 5);
};

/// GL_RGBA8 may arrive as CL_BGRA.
Bytes in_order_of(const cl::Image& image, Bytes rgba) {
    if (image.getImageInfo<CL_IMAGE_FORMAT>().image_channel_order != CL_BGRA) return rgba;
    for (std::size_t i = 0; i < rgba.size(); i += 4) std::swap(rgba[i], rgba[i + 2]);
    return rgba;
}

Shareable try_sharing(const char* name, const Gl& gl, const cl::CommandQueue& queue, const Target& target,
                      const Format& format) {
    const TestTexture texture(gl, target, format);
    Shareable verdict{name, texture.copyable() ? "shares" : "accepted"};
    const Failure failure = attempt([&] {
        const cl::ImageGL image = texture.share(queue.getInfo<CL_QUEUE_CONTEXT>());
        const std::vector<cl::Memory> objects{image};
        const cl::array<std::size_t, 3> region{side, static_cast<std::size_t>(target.height),
                                               static_cast<std::size_t>(target.depth)};
        Bytes seen(texture.contents().size());
        const Bytes reply = pattern(seen.size(), 7);
        queue.enqueueAcquireGLObjects(&objects);
        const Failure uncopied = attempt([&] {
            if (!texture.copyable()) return;
            queue.enqueueReadImage(image, CL_TRUE, {}, region, 0, 0, seen.data());
            queue.enqueueWriteImage(image, CL_TRUE, {}, region, 0, 0, in_order_of(image, reply).data());
        });
        // Whatever happened: NVIDIA's clReleaseContext waits for ever for an object that stays acquired.
        queue.enqueueReleaseGLObjects(&objects);
        queue.finish();
        if (uncopied) throw Error(Fault::failed, uncopied.reason);
        if (!texture.copyable()) return;
        if (seen != in_order_of(image, texture.contents())) {
            verdict = {name, "corrupted", "OpenCL read other pixels than GL wrote"};
        } else if (texture.read() != reply) {
            verdict = {name, "corrupted", "GL read other pixels than OpenCL wrote"};
        }
    });
    return failure ? Shareable{name, "refused", failure.reason} : verdict;
}

bool pads_rows(const cl::CommandQueue& queue) {
    constexpr std::size_t width = 61;
    const cl::Image2D image(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, {CL_RGBA, CL_UNORM_INT8},
                            width, 2);
    std::size_t pitch = 0;
    void* pixels = queue.enqueueMapImage(image, CL_TRUE, CL_MAP_READ, {}, {width, 2, 1}, &pitch, nullptr);
    queue.enqueueUnmapMemObject(image, pixels);
    queue.finish();
    return pitch != width * 4;
}

}  // namespace

void probe_textures(const Channel& channel, const Gl& gl, const Session& session) {
    const cl::CommandQueue queue(session.queue(), true);
    channel.step("mapping an image");
    channel.send("padded_rows", pads_rows(queue));

    std::map<std::string, std::vector<Shareable>> lists;
    const auto survey = [&](const char* list, const char* name, const Target& target, const Format& format) {
        channel.step(std::string("sharing a texture: ") + name);
        lists[list].push_back(try_sharing(name, gl, queue, target, format));
        channel.send(list, lists[list]);
    };
    for (const Format& format : formats) survey("formats", format.name, targets.front(), format);
    for (const Target& target : targets) survey("targets", target.name, target, formats.front());
}

}  // namespace clgl::doctor
