// The program's own GL objects: every target and format, on every strategy, against plain C++.
#include <numeric>
#include <random>

#include "cl_program.hpp"
#include "fixture.hpp"
#include "gl_state.hpp"

namespace clgl::test {
namespace {

using Bytes = std::vector<unsigned char>;
using Sides = std::array<std::size_t, 3>;

struct TexelFormat {
    GLenum internal, layout, type;
    std::size_t channels, channel_size;
};
constexpr TexelFormat rgba8{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 1};
constexpr TexelFormat r32f{GL_R32F, GL_RED, GL_FLOAT, 1, 4};

/// A texture level that the test fills and reads with GL's plain calls.
class TestTexture {
public:
    TestTexture(const Gl& gl, GLenum target, Sides sides, TexelFormat format, GLint level = 0)
        : gl_(gl), texture_(gl), target_(target), sides_(sides), format_(format), level_(level) {
        const BoundTexture bound(gl, binding(), name());
        gl.TexParameteri(binding(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl.TexParameteri(binding(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        gl.TexParameteri(binding(), GL_TEXTURE_BASE_LEVEL, level);
        for (GLenum face = 0; face < 6 && binding() != target; ++face)
            define(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, nullptr);
        define(target, nullptr);
    }

    [[nodiscard]] GLuint name() const { return texture_.name(); }
    [[nodiscard]] std::size_t bytes() const {
        return sides_[0] * sides_[1] * sides_[2] * format_.channels * format_.channel_size;
    }

    /// It redefines the level, with the same size and format.
    void write(const void* texels) const {
        const BoundTexture bound(gl_, binding(), name());
        define(target_, texels);
    }

    template <typename Value = unsigned char>
    [[nodiscard]] std::vector<Value> read() const {
        std::vector<Value> values(bytes() / sizeof(Value));
        const BoundTexture bound(gl_, binding(), name());
        const PixelTransfer transfer(gl_, PixelTransfer::Direction::pack, 0, 0);
        gl_.GetTexImage(target_, level_, format_.layout, format_.type, values.data());
        return values;
    }

private:
    [[nodiscard]] GLenum binding() const {
        return target_ == GL_TEXTURE_CUBE_MAP_NEGATIVE_Y ? GL_TEXTURE_CUBE_MAP : target_;
    }

    void define(GLenum face, const void* texels) const {
        const PixelTransfer transfer(gl_, PixelTransfer::Direction::unpack, 0, 0);
        const auto side = [&](int axis) { return static_cast<GLsizei>(sides_[axis]); };
        const auto internal = static_cast<GLint>(format_.internal);
        if (face == GL_TEXTURE_1D) {
            gl_.TexImage1D(face, level_, internal, side(0), 0, format_.layout, format_.type, texels);
        } else if (face == GL_TEXTURE_3D || face == GL_TEXTURE_2D_ARRAY) {
            gl_.TexImage3D(face, level_, internal, side(0), side(1), side(2), 0, format_.layout, format_.type,
                           texels);
        } else {
            gl_.TexImage2D(face, level_, internal, side(0), side(1), 0, format_.layout, format_.type, texels);
        }
    }

    const Gl& gl_;
    GlTexture texture_;
    GLenum target_;
    Sides sides_;
    TexelFormat format_;
    GLint level_;
};

/// Each is 1 to 63, so that any of them together make an ordinary number in every format.
Bytes random_bytes(std::size_t count, std::mt19937& random) {
    Bytes bytes(count);
    for (unsigned char& byte : bytes) byte = static_cast<unsigned char>(8 + random() % 48);
    return bytes;
}

/// Reads what an acquired image holds, in GL's channels, and replaces it. A widened image has more.
Bytes exchange_texels(const Acquired& held, Sides sides, const TexelFormat& format, const Bytes& next) {
    cl_image_format image{};
    std::size_t stride = 0;
    clGetImageInfo(held.memory(), CL_IMAGE_FORMAT, sizeof image, &image, nullptr);
    clGetImageInfo(held.memory(), CL_IMAGE_ELEMENT_SIZE, sizeof stride, &stride, nullptr);
    const std::size_t own = format.channels * format.channel_size;
    const auto place = [&](std::size_t byte) {
        const std::size_t within = byte % own;
        return byte / own * stride +
               (image.image_channel_order == CL_BGRA && within != 3 ? 2 - within : within);
    };
    constexpr Sides origin{};
    Bytes raw(next.size() / own * stride);
    Bytes seen(next.size());
    EXPECT_EQ(clEnqueueReadImage(held.queue(), held.memory(), CL_TRUE, origin.data(), sides.data(), 0, 0,
                                 raw.data(), 0, nullptr, nullptr),
              0);
    for (std::size_t byte = 0; byte < next.size(); ++byte)
        seen[byte] = std::exchange(raw[place(byte)], next[byte]);
    EXPECT_EQ(clEnqueueWriteImage(held.queue(), held.memory(), CL_TRUE, origin.data(), sides.data(), 0, 0,
                                  raw.data(), 0, nullptr, nullptr),
              0);
    return seen;
}

void expect_round_trip(const Gl& gl, Session& session, GLenum target, Sides sides, TexelFormat format,
                       GLint level = 0) {
    SCOPED_TRACE(testing::Message() << std::hex << "target " << target << ", format " << format.internal);
    std::mt19937 random(target + format.internal);
    const TestTexture texture(gl, target, sides, format, level);
    AdoptedTexture adopted(session, target, texture.name(), level);
    for (int round = 0; round < 2; ++round) {
        const Bytes from_gl = random_bytes(texture.bytes(), random);
        const Bytes from_cl = random_bytes(texture.bytes(), random);
        texture.write(from_gl.data());
        EXPECT_TRUE(exchange_texels(adopted.acquire(), sides, format, from_cl) == from_gl);
        EXPECT_TRUE(texture.read() == from_cl);
    }
    const Bytes overwritten = random_bytes(texture.bytes(), random);
    exchange_texels(adopted.acquire(Access::write), sides, format, overwritten);
    EXPECT_TRUE(texture.read() == overwritten);
}

void on_every_strategy(const std::function<void(const Gl&, Session&)>& check) {
    for_each_device({8, 8}, [&](Display& display, Session& session) {
        for (const std::string& strategy : usable_strategies(session)) {
            SCOPED_TRACE(strategy);
            session.switch_strategy(strategy);
            check(display.gl(), session);
        }
    });
}

// Most sizes are above 16 KiB, below which a GPU too copies through the host.
TEST(Adopted, EveryTargetGoesThereAndBack) {
    on_every_strategy([](const Gl& gl, Session& session) {
        for (const TexelFormat& format : {rgba8, r32f}) {
            expect_round_trip(gl, session, GL_TEXTURE_1D, {4099, 1, 1}, format);
            expect_round_trip(gl, session, GL_TEXTURE_1D_ARRAY, {37, 5, 1}, format);
            expect_round_trip(gl, session, GL_TEXTURE_2D, {137, 39, 1}, format);
            expect_round_trip(gl, session, GL_TEXTURE_2D, {99, 45, 1}, format, 2);
            expect_round_trip(gl, session, GL_TEXTURE_RECTANGLE, {37, 119, 1}, format);
            expect_round_trip(gl, session, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, {67, 67, 1}, format);
            expect_round_trip(gl, session, GL_TEXTURE_2D_ARRAY, {37, 39, 3}, format);
            expect_round_trip(gl, session, GL_TEXTURE_3D, {37, 23, 5}, format);
        }
    });
}

TEST(Adopted, EveryKindOfFormatGoesThereAndBack) {
    on_every_strategy([](const Gl& gl, Session& session) {
        for (const TexelFormat& format : std::initializer_list<TexelFormat>{
                 {GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, 4, 1},
                 {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1, 1},
                 {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2, 1},
                 {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, 3, 1},
                 {GL_RG16, GL_RG, GL_UNSIGNED_SHORT, 2, 2},
                 {GL_R16F, GL_RED, GL_HALF_FLOAT, 1, 2},
                 {GL_RGB16F, GL_RGB, GL_HALF_FLOAT, 3, 2},
                 {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 4, 2},
                 {GL_RG32F, GL_RG, GL_FLOAT, 2, 4},
                 {GL_RGBA32F, GL_RGBA, GL_FLOAT, 4, 4},
                 {GL_RG16I, GL_RG_INTEGER, GL_SHORT, 2, 2},
                 {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 4, 4},
                 {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 1, 2},
                 {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 1, 4}}) {
            expect_round_trip(gl, session, GL_TEXTURE_2D, {167, 101, 1}, format);
        }
    });
}

constexpr const char* plain_kernels = R"(
kernel void fog(read_only image2d_t depth, read_only image2d_t motion, write_only image2d_t colour, global float* vertices) {
    const int2 p = (int2)(get_global_id(0), get_global_id(1));
    const float4 moved = read_imagef(motion, p);
    write_imagef(colour, p, (float4)(read_imagef(depth, p).x, moved.x + moved.z, moved.y, moved.w));
    vertices[p.y * get_global_size(0) + p.x] += p.x;
})";

/// As a renderer would: depth and colour renderbuffers, a two-channel texture and a vertex buffer, as one.
TEST(Adopted, APlainKernelWorksOnASetOfThem) {
    constexpr std::size_t width = 96, height = 50;
    for_each_device({8, 8}, [&](Display& display, Session& session) {
        const Gl& gl = display.gl();
        const GlFramebuffer framebuffer(gl);
        const BoundFramebuffer drawn(gl, GL_DRAW_FRAMEBUFFER, framebuffer.name());
        const BoundFramebuffer read(gl, GL_READ_FRAMEBUFFER, framebuffer.name());
        const auto attach = [&](GLenum point, GLenum format) {
            GlRenderbuffer renderbuffer(gl);
            const BoundRenderbuffer bound(gl, renderbuffer.name());
            gl.RenderbufferStorage(GL_RENDERBUFFER, format, width, height);
            gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, renderbuffer.name());
            return renderbuffer;
        };
        const GlRenderbuffer colour_name = attach(GL_COLOR_ATTACHMENT0, GL_RGBA32F);
        const GlRenderbuffer depth_name = attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
        const TestTexture motion_name(gl, GL_TEXTURE_2D, {width, height, 1},
                                      {GL_RG32F, GL_RG, GL_FLOAT, 2, 4});
        std::vector<float> numbers(width * height * 2);
        std::iota(numbers.begin(), numbers.end(), 0.0F);
        motion_name.write(numbers.data());
        const GlBuffer mesh_name(gl);
        const BoundBuffer bound(gl, GL_COPY_READ_BUFFER, mesh_name.name());
        gl.BufferData(GL_COPY_READ_BUFFER, width * height * 4, numbers.data(), GL_STATIC_DRAW);

        AdoptedTexture colour(session, GL_RENDERBUFFER, colour_name.name());
        AdoptedTexture depth(session, GL_RENDERBUFFER, depth_name.name());
        AdoptedTexture motion(session, GL_TEXTURE_2D, motion_name.name());
        AdoptedBuffer mesh(session, mesh_name.name());
        SharedPicture picture(session, {5, 5});
        Program painter(session, test_kernels, {.wide = true});
        const cl::Device device(session.device().id, true);
        cl::Kernel kernel(build_program(cl::Context(session.context(), true), device, plain_kernels), "fog");

        for (std::uint32_t round = 1; const std::string& strategy : usable_strategies(session)) {
            SCOPED_TRACE(strategy);
            session.switch_strategy(strategy);
            const float distance = 0.125F * static_cast<float>(round);
            gl.ClearBufferfi(GL_DEPTH_STENCIL, 0, distance, 0);
            {
                const AcquiredSet held({{depth, Access::read},
                                        {motion, Access::read},
                                        {colour, Access::write},
                                        {mesh, Access::read_write},
                                        {picture, Access::write}});
                for (cl_uint index = 0; index < 4; ++index)
                    kernel.setArg(index, cl::Memory(held[index].memory(), true));
                cl::CommandQueue(session.queue(), true)
                    .enqueueNDRangeKernel(kernel, cl::NullRange, {width, height});
                painter.paint("pattern", held[4], round);
            }
            std::vector<std::array<float, 4>> pixels(width * height);
            std::vector<float> vertices(width * height);
            gl.ReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, pixels.data());
            gl.GetBufferSubData(GL_COPY_READ_BUFFER, 0, width * height * 4, vertices.data());
            for (std::size_t i = 0; i < pixels.size(); ++i) {
                ASSERT_NEAR(pixels[i][0], distance, 1e-6);
                ASSERT_EQ((std::array{pixels[i][1], pixels[i][2], pixels[i][3]}),
                          (std::array{numbers[2 * i], numbers[2 * i + 1], 1.0F}));
                ASSERT_EQ(vertices[i], static_cast<float>(i + i % width * round));
            }
            EXPECT_EQ(read_texture(gl, picture.texture(), {5, 5}), pattern_pixels({5, 5}, round++));
        }
        expect_error(Fault::unsupported, "GL_DEPTH24_STENCIL8", [&] { std::ignore = depth.acquire(); });
    });
}

TEST(Adopted, BuffersOfEveryStorageGoThereAndBack) {
    on_every_strategy([](const Gl& gl, Session& session) {
        std::mt19937 random(1);
        const cl::CommandQueue queue(session.queue(), true);
        for (const bool immutable : {false, gl.ARB_buffer_storage != 0}) {
            constexpr std::size_t size = 20'001;
            const GlBuffer buffer(gl);
            const BoundBuffer bound(gl, GL_COPY_READ_BUFFER, buffer.name());
            Bytes in_gl = random_bytes(size, random);
            const auto define = [&] {
                gl.BufferData(GL_COPY_READ_BUFFER, size, in_gl.data(), GL_STREAM_DRAW);
            };
            immutable ? gl.BufferStorage(GL_COPY_READ_BUFFER, size, in_gl.data(), 0) : define();
            AdoptedBuffer adopted(session, buffer.name());
            for (int round = 0; round < 3; ++round) {
                if (!immutable) {  // Orphaned, as a streaming renderer does.
                    in_gl = random_bytes(size, random);
                    define();
                }
                Bytes seen(size);
                const Bytes from_cl = random_bytes(size, random);
                {
                    const Acquired held = adopted.acquire();
                    queue.enqueueReadBuffer(cl::Buffer(held.memory(), true), CL_TRUE, 0, size, seen.data());
                    queue.enqueueWriteBuffer(cl::Buffer(held.memory(), true), CL_TRUE, 0, size,
                                             from_cl.data());
                }
                EXPECT_TRUE(seen == in_gl);
                gl.GetBufferSubData(GL_COPY_READ_BUFFER, 0, size, in_gl.data());
                EXPECT_TRUE(in_gl == from_cl);
            }
        }
    });
}

TEST(Adopted, ReadAndWriteEachSkipACopy) {
    const Display display(offscreen({8, 8}));
    Session session({.strategy = "copy"});
    const TestTexture texture(display.gl(), GL_TEXTURE_3D, {8, 8, 8}, r32f);
    AdoptedTexture adopted(session, GL_TEXTURE_3D, texture.name());
    for (const auto& [access, copies] :
         {std::pair{Access::read, 1}, {Access::write, 1}, {Access::read_write, 2}}) {
        const std::uint64_t before = session.bytes_copied();
        EXPECT_EQ(adopted.acquire(access).depth(), 8);
        EXPECT_EQ(session.bytes_copied() - before, copies * texture.bytes());
    }
}

TEST(Adopted, AnIncompleteTextureIsStillCopied) {
    on_every_strategy([](const Gl& gl, Session& session) {
        std::mt19937 random(2);
        const TestTexture texture(gl, GL_TEXTURE_2D, {80, 80, 1}, rgba8);
        const BoundTexture bound(gl, GL_TEXTURE_2D, texture.name());
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        const Bytes from_gl = random_bytes(texture.bytes(), random);
        const Bytes from_cl = random_bytes(texture.bytes(), random);
        texture.write(from_gl.data());
        EXPECT_TRUE(exchange_texels(AdoptedTexture(session, GL_TEXTURE_2D, texture.name()).acquire(),
                                    {80, 80, 1}, rgba8, from_cl) == from_gl);
        EXPECT_TRUE(texture.read() == from_cl);
    });
}

TEST(Adopted, MistakesAreNamed) {
    on_every_strategy([](const Gl& gl, Session& session) {
        std::optional<TestTexture> texture(std::in_place, gl, GL_TEXTURE_2D, Sides{8, 8, 1}, rgba8);
        const GLuint name = texture->name();
        const auto expect_refused = [&](Fault fault, const char* cause, GLenum target, GLuint object,
                                        int level = 0) {
            expect_error(fault, cause, [&] { AdoptedTexture(session, target, object, level); });
        };
        expect_refused(Fault::bad_input, "no GL texture 9999", GL_TEXTURE_2D, 9999);
        expect_refused(Fault::bad_input, "no GL renderbuffer 9999", GL_RENDERBUFFER, 9999);
        expect_refused(Fault::bad_input, "face by face", GL_TEXTURE_CUBE_MAP, name);
        expect_refused(Fault::bad_input, "no image at level 1", GL_TEXTURE_2D, name, 1);
        expect_refused(Fault::bad_input, "beyond the texture's last level", GL_TEXTURE_2D, name, 99);
        if (gl.VERSION_4_5 != 0 && !gl.is_compatibility_profile())
            expect_refused(Fault::bad_input, "another type", GL_TEXTURE_3D, name);
        const TestTexture packed(gl, GL_TEXTURE_2D, {8, 8, 1}, {GL_RGB9_E5, GL_RGB, GL_FLOAT, 3, 4});
        expect_refused(Fault::unsupported, "GL_RGB9_E5", GL_TEXTURE_2D, packed.name());

        AdoptedTexture adopted(session, GL_TEXTURE_2D, name);
        expect_error(Fault::bad_input, "still acquired", [&] {
            AcquiredSet({{adopted, Access::read}, {adopted, Access::read}});
        });
        for (const auto& [side, format] : {std::pair{16, GL_RGBA8}, {4, GL_RGBA8}, {8, GL_RGBA32F}}) {
            const BoundTexture bound(gl, GL_TEXTURE_2D, name);
            gl.TexImage2D(GL_TEXTURE_2D, 0, format, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
            for (const Access access : {Access::read, Access::write})
                expect_error(Fault::bad_input, "redefined", [&] { std::ignore = adopted.acquire(access); });
        }
        texture.reset();
        expect_error(Fault::bad_input, "deleted", [&] { std::ignore = adopted.acquire(); });

        const GlBuffer buffer(gl);
        const BoundBuffer bound(gl, GL_COPY_READ_BUFFER, buffer.name());
        expect_error(Fault::bad_input, "no data store", [&] { AdoptedBuffer(session, buffer.name()); });
        gl.BufferData(GL_COPY_READ_BUFFER, 64, nullptr, GL_STATIC_DRAW);
        AdoptedBuffer mesh(session, buffer.name());
        gl.MapBuffer(GL_COPY_READ_BUFFER, GL_READ_ONLY);
        expect_error(Fault::bad_input, "mapped", [&] { std::ignore = mesh.acquire(); });
        gl.BufferData(GL_COPY_READ_BUFFER, 128, nullptr, GL_STATIC_DRAW);
        expect_error(Fault::bad_input, "redefined", [&] { std::ignore = mesh.acquire(); });
    });
}

}  // namespace
}  // namespace clgl::test
