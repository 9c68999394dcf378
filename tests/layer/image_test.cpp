// Every target and format, in both directions, against what GL itself reads and writes.
#include "cl_program.hpp"
#include "sharing_fixture.hpp"

namespace clgl::test {
namespace {

struct PixelFormat {
    GLenum internal;
    GLenum layout;
    GLenum type;
    cl_channel_order order;
    cl_channel_type channel;
    size_t size;
};

constexpr PixelFormat rgba8{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, CL_RGBA, CL_UNORM_INT8, 4};

std::vector<PixelFormat> specified_formats() {
    std::vector<PixelFormat> formats{
        {GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, CL_RGBA, CL_UNORM_INT8, 4},
        {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, CL_sRGBA, CL_UNORM_INT8, 4},
        {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, CL_DEPTH, CL_UNORM_INT16, 2},
        {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, CL_DEPTH, CL_FLOAT, 4}};
#define CLGL_FAMILY(suffix, integer, type, channel, size)                                 \
    formats.push_back({GL_R##suffix, GL_RED##integer, type, CL_R, channel, size});        \
    formats.push_back({GL_RG##suffix, GL_RG##integer, type, CL_RG, channel, 2 * (size)}); \
    formats.push_back({GL_RGBA##suffix, GL_RGBA##integer, type, CL_RGBA, channel, 4 * (size)})
    CLGL_FAMILY(8, , GL_UNSIGNED_BYTE, CL_UNORM_INT8, 1);
    CLGL_FAMILY(16, , GL_UNSIGNED_SHORT, CL_UNORM_INT16, 2);
    CLGL_FAMILY(8_SNORM, , GL_BYTE, CL_SNORM_INT8, 1);
    CLGL_FAMILY(16_SNORM, , GL_SHORT, CL_SNORM_INT16, 2);
    CLGL_FAMILY(16F, , GL_HALF_FLOAT, CL_HALF_FLOAT, 2);
    CLGL_FAMILY(32F, , GL_FLOAT, CL_FLOAT, 4);
    CLGL_FAMILY(8I, _INTEGER, GL_BYTE, CL_SIGNED_INT8, 1);
    CLGL_FAMILY(16I, _INTEGER, GL_SHORT, CL_SIGNED_INT16, 2);
    CLGL_FAMILY(32I, _INTEGER, GL_INT, CL_SIGNED_INT32, 4);
    CLGL_FAMILY(8UI, _INTEGER, GL_UNSIGNED_BYTE, CL_UNSIGNED_INT8, 1);
    CLGL_FAMILY(16UI, _INTEGER, GL_UNSIGNED_SHORT, CL_UNSIGNED_INT16, 2);
    CLGL_FAMILY(32UI, _INTEGER, GL_UNSIGNED_INT, CL_UNSIGNED_INT32, 4);
    return formats;
}

class Images : public Sharing {
protected:
    /// Fills a level of the bound texture, and returns what with.
    Bytes define(GLenum target, GLint level, Region size, const PixelFormat& format = rgba8) {
        Bytes pixels = random_bytes(size[0] * size[1] * size[2] * format.size, target + level);
        if (target == GL_TEXTURE_1D) {
            gl.TexImage1D(target, level, format.internal, size[0], 0, format.layout, format.type,
                          pixels.data());
        } else if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY) {
            gl.TexImage3D(target, level, format.internal, size[0], size[1], size[2], 0, format.layout,
                          format.type, pixels.data());
        } else {
            gl.TexImage2D(target, level, format.internal, size[0], size[1], 0, format.layout, format.type,
                          pixels.data());
        }
        return pixels;
    }

    Bytes level_contents(GLenum target, GLint level, size_t size, const PixelFormat& format = rgba8) {
        Bytes pixels(size);
        gl.GetTexImage(target, level, format.layout, format.type, pixels.data());
        return pixels;
    }

    bool device_holds(const PixelFormat& format) {
        std::vector<cl::ImageFormat> formats;
        context.getSupportedImageFormats(CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, &formats);
        return std::ranges::any_of(formats, [&](const cl::ImageFormat& held) {
            return held.image_channel_order == format.order && held.image_channel_data_type == format.channel;
        });
    }

    static cl_image_format format_of(const cl::Memory& image) {
        cl_image_format format{};
        clGetImageInfo(image(), CL_IMAGE_FORMAT, sizeof(format), &format, nullptr);
        return format;
    }

    cl_int outcome(GLenum target, GLuint name, GLint level = 0) {
        share_texture(target, name, level);
        return status;
    }
};

TEST_F(Images, EveryTargetIsSharedAtEveryLevel) {
    struct Case {
        GLenum target;
        cl_gl_object_type kind;
        std::vector<Region> levels;
    };
    const std::vector<Case> cases{
        {GL_TEXTURE_1D, CL_GL_OBJECT_TEXTURE1D, {{7, 1, 1}, {3, 1, 1}, {1, 1, 1}}},
        {GL_TEXTURE_1D_ARRAY, CL_GL_OBJECT_TEXTURE1D_ARRAY, {{5, 9, 1}, {2, 9, 1}, {1, 9, 1}}},
        {GL_TEXTURE_2D, CL_GL_OBJECT_TEXTURE2D, {{7, 3, 1}, {3, 1, 1}, {1, 1, 1}}},
        {GL_TEXTURE_RECTANGLE, CL_GL_OBJECT_TEXTURE2D, {{37, 5, 1}}},
        {GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, CL_GL_OBJECT_TEXTURE2D, {{5, 5, 1}, {2, 2, 1}, {1, 1, 1}}},
        {GL_TEXTURE_2D_ARRAY, CL_GL_OBJECT_TEXTURE2D_ARRAY, {{5, 3, 9}, {2, 1, 9}, {1, 1, 9}}},
        {GL_TEXTURE_3D, CL_GL_OBJECT_TEXTURE3D, {{5, 4, 9}, {2, 2, 4}, {1, 1, 2}, {1, 1, 1}}}};
    for (const auto& [target, kind, levels] : cases) {
        const bool cube = target == GL_TEXTURE_CUBE_MAP_NEGATIVE_Y;
        const GLuint name = make_texture(cube ? GL_TEXTURE_CUBE_MAP : target,
                                         levels.size() > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
        std::vector<Bytes> pixels;
        for (GLint level = 0; level < std::ssize(levels); ++level) {
            for (int face = 0; cube && face < 6; ++face)
                define(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, levels[level]);
            pixels.push_back(define(target, level, levels[level]));
        }
        for (GLint level = 0; level < std::ssize(levels); ++level) {
            SCOPED_TRACE(testing::Message() << "target " << std::hex << target << ", level " << level);
            const cl::Memory image = share_texture(target, name, level);
            ASSERT_EQ(status, CL_SUCCESS);
            const Bytes written = exchange(image, levels[level], pixels[level]);
            EXPECT_EQ(level_contents(target, level, written.size()), written);

            std::array<cl_uint, 4> reported{};
            clGetGLObjectInfo(image(), &reported[0], &reported[1]);
            clGetGLTextureInfo(image(), CL_GL_TEXTURE_TARGET, 4, &reported[2], nullptr);
            clGetGLTextureInfo(image(), CL_GL_MIPMAP_LEVEL, 4, &reported[3], nullptr);
            EXPECT_THAT(reported, testing::ElementsAre(kind, name, target, level));
        }
        EXPECT_EQ(outcome(target, name, std::ssize(levels)), CL_INVALID_MIP_LEVEL);
    }
}

/// A GPU copies objects up to 16 KiB through the host, and larger ones in its own memory.
class ImagesOfSize : public Images, public testing::WithParamInterface<Region> {
protected:
    const Region size = GetParam();
};
INSTANTIATE_TEST_SUITE_P(SmallAndLarge, ImagesOfSize, testing::Values(Region{13, 5, 1}, Region{167, 101, 1}));

TEST_P(ImagesOfSize, EveryFormatThatTheDeviceHoldsIsShared) {
    for (const PixelFormat& format : specified_formats()) {
        SCOPED_TRACE(testing::Message() << "format " << std::hex << format.internal);
        const GLuint name = make_texture(GL_TEXTURE_2D);
        const Bytes pixels = define(GL_TEXTURE_2D, 0, size, format);
        const cl::Memory image = share_texture(GL_TEXTURE_2D, name);
        ASSERT_EQ(status, device_holds(format) ? CL_SUCCESS : CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
        if (status != CL_SUCCESS) continue;
        EXPECT_EQ(format_of(image).image_channel_order, format.order);
        EXPECT_EQ(format_of(image).image_channel_data_type, format.channel);
        const Bytes written = exchange(image, size, pixels);
        EXPECT_EQ(level_contents(GL_TEXTURE_2D, 0, written.size(), format), written);
    }
}

TEST_P(ImagesOfSize, RenderbuffersAreSharedInEveryFormat) {
    gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
    for (const PixelFormat& format : specified_formats()) {
        if (!device_holds(format)) continue;
        SCOPED_TRACE(testing::Message() << "format " << std::hex << format.internal);
        const GlRenderbuffer renderbuffer(gl);
        const GlFramebuffer framebuffer(gl);
        gl.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer.name());
        gl.RenderbufferStorage(GL_RENDERBUFFER, format.internal, size[0], size[1]);
        gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER,
                                   format.order == CL_DEPTH ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                   GL_RENDERBUFFER, renderbuffer.name());
        const auto contents = [&] {
            Bytes pixels(size[0] * size[1] * format.size);
            gl.ReadPixels(0, 0, size[0], size[1], format.layout, format.type, pixels.data());
            return pixels;
        };
        gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        const cl::Memory image(
            clCreateFromGLRenderbuffer(context(), CL_MEM_READ_WRITE, renderbuffer.name(), &status), false);
        ASSERT_EQ(status, CL_SUCCESS);
        const Bytes written = exchange(image, size, contents());
        EXPECT_EQ(contents(), written);
        exchange(image, size, written);
    }
}

TEST_P(ImagesOfSize, AMapShowsEachFramesPixels) {
    const GLuint name = make_texture(GL_TEXTURE_2D);
    define(GL_TEXTURE_2D, 0, size);
    const cl::Image2D image(share_texture(GL_TEXTURE_2D, name)(), true);
    for (unsigned char frame = 1; frame <= 4; ++frame) {
        gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, Bytes(4, frame).data());
        acquire(image);
        size_t pitch = 0;
        void* mapped = queue.enqueueMapImage(image, CL_TRUE, CL_MAP_READ, {0, 0, 0}, size, &pitch, nullptr);
        EXPECT_EQ(*static_cast<unsigned char*>(mapped), frame);
        queue.enqueueUnmapMemObject(image, mapped);
        release(image);
    }
}

TEST_F(Images, ALargeImageOfOddWidthIsShared) {
    const GLuint name = make_texture(GL_TEXTURE_2D);
    const Bytes pixels = define(GL_TEXTURE_2D, 0, {1001, 601, 1});
    const cl::Memory image = share_texture(GL_TEXTURE_2D, name);
    EXPECT_EQ(image.getInfo<CL_MEM_FLAGS>(), cl_mem_flags{CL_MEM_READ_WRITE});
    const Bytes written = exchange(image, {1001, 601, 1}, pixels);
    EXPECT_EQ(level_contents(GL_TEXTURE_2D, 0, written.size()), written);
}

TEST_F(Images, AnUnsizedFormatLosesNoBits) {
    constexpr PixelFormat wide{GL_RGBA, GL_RGBA, GL_UNSIGNED_SHORT, CL_RGBA, CL_UNORM_INT16, 8};
    const GLuint name = make_texture(GL_TEXTURE_2D);
    define(GL_TEXTURE_2D, 0, {4, 1, 1}, wide);
    const Bytes before = level_contents(GL_TEXTURE_2D, 0, 32, wide);
    const cl::Memory image = share_texture(GL_TEXTURE_2D, name);
    acquire(image);
    release(image);
    EXPECT_EQ(level_contents(GL_TEXTURE_2D, 0, 32, wide), before);
}

TEST_P(ImagesOfSize, ABufferTextureIsShared) {
    const size_t texels = size[0] * size[1];
    const Bytes pixels = random_bytes(texels * 4, 1);
    const GLuint buffer = make_buffer(pixels);
    const GLuint name = make_texture(GL_TEXTURE_BUFFER);
    EXPECT_EQ(outcome(GL_TEXTURE_BUFFER, name), CL_INVALID_GL_OBJECT);
    gl.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, buffer);
    EXPECT_EQ(outcome(GL_TEXTURE_BUFFER, name, 1), CL_INVALID_MIP_LEVEL);
    const cl::Memory image = share_texture(GL_TEXTURE_BUFFER, name);
    EXPECT_EQ(image.getInfo<CL_MEM_TYPE>(), cl_mem_object_type{CL_MEM_OBJECT_IMAGE1D_BUFFER});
    const Bytes written = exchange(image, {texels, 1, 1}, pixels);
    EXPECT_EQ(buffer_contents(buffer, written.size()), written);
}

TEST_F(Images, PixelsThatAKernelSkipsKeepTheirGlContentsInEitherChannelOrder) {
    cl::Kernel kernel(build_program(context, device,
                                    "kernel void red(write_only image2d_t image) { write_imagef(image, "
                                    "(int2)(1, 0), (float4)(1, 0, 0, 1)); }"),
                      "red");
    for (const GLenum layout : {GL_RGBA, GL_BGRA}) {
        const GLuint name = make_texture(GL_TEXTURE_2D);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, layout, GL_UNSIGNED_BYTE, nullptr);
        const cl::Memory image = share_texture(GL_TEXTURE_2D, name, 0, CL_MEM_WRITE_ONLY);
        gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, Bytes{1, 2, 3, 4}.data());
        kernel.setArg(0, image);
        acquire(image);
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, 1);
        release(image);
        EXPECT_EQ(level_contents(GL_TEXTURE_2D, 0, 8), (Bytes{1, 2, 3, 4, 255, 0, 0, 255}));
    }
}

TEST_F(Images, AReadOnlyImageGoesBackOnlyIfTheHostWroteIt) {
    const GLuint name = make_texture(GL_TEXTURE_2D);
    const Bytes pixels = define(GL_TEXTURE_2D, 0, {8, 8, 1});
    const cl::Memory image = share_texture(GL_TEXTURE_2D, name, 0, CL_MEM_READ_ONLY);
    acquire(image);
    release(image);
    EXPECT_EQ(bytes_copied(), 256U);
    const Bytes written = exchange(image, {8, 8, 1}, pixels);
    EXPECT_EQ(bytes_copied(), 3 * 256U);
    EXPECT_EQ(level_contents(GL_TEXTURE_2D, 0, 256), written);
}

TEST_F(Images, BadTexturesAreRefused) {
    const GLuint name = make_texture(GL_TEXTURE_2D);
    EXPECT_EQ(outcome(GL_TEXTURE_2D, name), CL_INVALID_GL_OBJECT) << "no image";
    define(GL_TEXTURE_2D, 0, {4, 4, 1});
    EXPECT_EQ(outcome(GL_TEXTURE_2D, 0), CL_INVALID_GL_OBJECT);
    EXPECT_EQ(outcome(GL_TEXTURE_2D, 12345), CL_INVALID_GL_OBJECT);
    EXPECT_EQ(outcome(GL_TEXTURE_3D, name), CL_INVALID_GL_OBJECT);
    EXPECT_EQ(outcome(GL_TEXTURE_CUBE_MAP, name), CL_INVALID_VALUE);
    EXPECT_EQ(outcome(GL_TEXTURE_2D_MULTISAMPLE, name), CL_INVALID_VALUE);
    EXPECT_EQ(outcome(GL_TEXTURE_2D, name, -1), CL_INVALID_MIP_LEVEL);
    EXPECT_EQ(outcome(GL_TEXTURE_2D, name, 1), CL_INVALID_GL_OBJECT) << "a level that is not defined";

    const cl::Memory image(
        clCreateFromGLTexture2D(context(), CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, name, &status), false);
    EXPECT_EQ(status, CL_SUCCESS);
    clCreateFromGLTexture3D(context(), CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, name, &status);
    EXPECT_EQ(status, CL_INVALID_VALUE);
    GLint value = 0;
    EXPECT_EQ(clGetGLTextureInfo(image(), CL_GL_MIPMAP_LEVEL, 1, &value, nullptr), CL_INVALID_VALUE);
    EXPECT_EQ(clGetGLTextureInfo(image(), CL_GL_MIPMAP_LEVEL, 0, nullptr, nullptr), CL_INVALID_VALUE);
    EXPECT_EQ(clGetGLTextureInfo(image(), CL_MEM_SIZE, 4, &value, nullptr), CL_INVALID_VALUE);
    define(GL_TEXTURE_2D, 0, {64, 64, 1});
    EXPECT_EQ(clEnqueueAcquireGLObjects(queue(), 1, &image(), 0, nullptr, nullptr), CL_INVALID_GL_OBJECT)
        << "it grew";

    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    EXPECT_EQ(outcome(GL_TEXTURE_2D, name), CL_INVALID_GL_OBJECT) << "incomplete";
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    EXPECT_EQ(outcome(GL_TEXTURE_2D, name), CL_SUCCESS);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 4, 4, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
    EXPECT_EQ(outcome(GL_TEXTURE_2D, name), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
}

TEST_F(Images, BadRenderbuffersAreRefused) {
    const GlRenderbuffer renderbuffer(gl);
    const auto attempt = [&] {
        clCreateFromGLRenderbuffer(context(), CL_MEM_READ_WRITE, renderbuffer.name(), &status);
        return status;
    };
    EXPECT_EQ(attempt(), CL_INVALID_GL_OBJECT);
    gl.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer.name());
    EXPECT_EQ(attempt(), CL_INVALID_GL_OBJECT);
    gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGB10_A2, 4, 4);
    EXPECT_EQ(attempt(), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, 4, 4);
    EXPECT_EQ(attempt(), CL_INVALID_OPERATION);
}

TEST_F(Images, GlStateAndErrorAreNeitherUsedNorChanged) {
    const GLuint name = make_texture(GL_TEXTURE_2D);
    const Bytes pixels = define(GL_TEXTURE_2D, 0, {5, 3, 1});
    const GLuint other = make_texture(GL_TEXTURE_2D);
    const GLuint buffer = make_buffer(Bytes(4));
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    gl.PixelStorei(GL_PACK_ROW_LENGTH, 99);
    gl.PixelStorei(GL_UNPACK_SKIP_ROWS, 2);
    gl.Enable(GL_TEXTURE_2D);  // An error in the core profile.

    const Bytes written = exchange(share_texture(GL_TEXTURE_2D, name), {5, 3, 1}, pixels);
    share_buffer(12345);

    EXPECT_EQ(gl.GetError(), GL_INVALID_ENUM);
    EXPECT_EQ(gl.integer(GL_TEXTURE_BINDING_2D), other);
    EXPECT_EQ(gl.integer(GL_PIXEL_UNPACK_BUFFER_BINDING), buffer);
    EXPECT_EQ(gl.integer(GL_PACK_ROW_LENGTH), 99);
    EXPECT_EQ(gl.integer(GL_UNPACK_SKIP_ROWS), 2);
    gl.PixelStorei(GL_PACK_ROW_LENGTH, 0);
    gl.BindTexture(GL_TEXTURE_2D, name);
    EXPECT_EQ(level_contents(GL_TEXTURE_2D, 0, written.size()), written);
}

}  // namespace
}  // namespace clgl::test
