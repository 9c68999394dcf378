// The library must work in whatever GL state it finds, and leave that state alone.
#include <map>

#include "fixture.hpp"
#include "gl_picture.hpp"
#include "gl_state.hpp"

namespace clgl::test {
namespace {

std::map<GLenum, std::array<GLint, 4>> gl_snapshot(const Gl& gl) {
    std::map<GLenum, std::array<GLint, 4>> state;
    for (const GLenum name : {GL_ACTIVE_TEXTURE,
                              GL_TEXTURE_BINDING_2D,
                              GL_TEXTURE_BINDING_BUFFER,
                              GL_ARRAY_BUFFER_BINDING,
                              GL_COPY_READ_BUFFER,
                              GL_COPY_WRITE_BUFFER,
                              GL_PIXEL_PACK_BUFFER_BINDING,
                              GL_PIXEL_UNPACK_BUFFER_BINDING,
                              GL_READ_FRAMEBUFFER_BINDING,
                              GL_DRAW_FRAMEBUFFER_BINDING,
                              GL_RENDERBUFFER_BINDING,
                              GL_CLAMP_READ_COLOR,
                              GL_CURRENT_PROGRAM,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_VIEWPORT,
                              GL_SCISSOR_TEST,
                              GL_BLEND,
                              GL_CULL_FACE,
                              GL_RASTERIZER_DISCARD,
                              GL_COLOR_WRITEMASK,
                              GL_POLYGON_MODE,
                              GL_UNPACK_ROW_LENGTH,
                              GL_UNPACK_SKIP_ROWS,
                              GL_UNPACK_ALIGNMENT,
                              GL_PACK_ROW_LENGTH,
                              GL_PACK_SKIP_PIXELS,
                              GL_PACK_SWAP_BYTES}) {
        gl.GetIntegerv(name, state[name].data());
    }
    return state;
}

TEST(GlState, IsIgnoredAndKept) {
    constexpr Size size{37, 6};
    for (const int samples : {0, 4}) {
        Display display(offscreen(size));
        const Gl& gl = display.gl();
        const GlRenderbuffer colour(gl);
        const GlFramebuffer target(gl);
        gl.BindRenderbuffer(GL_RENDERBUFFER, colour.name());
        gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, size.width, size.height);
        gl.BindFramebuffer(GL_FRAMEBUFFER, target.name());
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour.name());
        gl.Viewport(0, 0, size.width, size.height);

        // As awkward a program as we can think of.
        gl.ActiveTexture(GL_TEXTURE3);
        const GlTexture texture = make_picture_texture(gl, {1, 1});
        const GlBuffer buffer(gl);
        gl.BindTexture(GL_TEXTURE_2D, texture.name());
        for (const GLenum binding : {GL_ARRAY_BUFFER, GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER,
                                     GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
            gl.BindBuffer(binding, buffer.name());
        for (const GLenum setting : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_ALIGNMENT,
                                     GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES})
            gl.PixelStorei(setting, 8);
        for (const GLenum capability : {GL_SCISSOR_TEST, GL_BLEND, GL_CULL_FACE, GL_RASTERIZER_DISCARD})
            gl.Enable(capability);
        gl.Scissor(0, 0, 1, 1);
        gl.BlendFunc(GL_ZERO, GL_ZERO);
        gl.CullFace(GL_FRONT_AND_BACK);
        gl.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
        if (gl.is_compatibility_profile()) {
            constexpr GLenum red_scale = 0x0D14;
            using Set = void(GLAD_API_PTR*)(GLenum, GLfloat);
            reinterpret_cast<Set>(gl.binding().find_function("glPixelTransferf"))(red_scale, 0.5F);
        }
        const auto before = gl_snapshot(gl);

        Session session;
        Program program(session, test_kernels, {.wide = true});
        SharedPicture input(session, size);
        SharedPicture output(session, size);
        const GlTexture own_texture = make_picture_texture(gl, size);
        write_texture(gl, own_texture.name(), size, pattern_pixels(size, 77));
        const GlRenderbuffer own_target(gl);
        {
            const BoundRenderbuffer bound(gl, own_target.name());
            gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 5, 5);
        }
        AdoptedTexture adopted_texture(session, GL_TEXTURE_2D, own_texture.name());
        AdoptedTexture adopted_target(session, GL_RENDERBUFFER, own_target.name());
        for (std::uint32_t seed = 0; const std::string& strategy : usable_strategies(session)) {
            SCOPED_TRACE(strategy + " with samples: " + std::to_string(samples));
            session.switch_strategy(strategy);
            write_texture(gl, input.edit_texture(), size, pattern_pixels(size, ++seed));
            program.paint("add", output.acquire(), input.acquire(Access::read), 0U);
            output.draw();
            std::ignore =
                AcquiredSet({{adopted_texture, Access::read_write}, {adopted_target, Access::read_write}});
            EXPECT_EQ(gl_snapshot(gl), before);
            EXPECT_EQ(read_texture(gl, own_texture.name(), size), pattern_pixels(size, 77));

            // Resolve, then flip: draw() put the top row last, as a window wants it.
            const Disabled plain(gl, {GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD});
            const BoundFramebuffer resolved(gl, GL_DRAW_FRAMEBUFFER, display.canvas().framebuffer);
            gl.BlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
            const Words32 drawn = read_texture(gl, display.canvas().texture, size);
            Words32 upright;
            for (auto row = drawn.end(); row != drawn.begin(); row -= size.width)
                upright.insert(upright.end(), row - size.width, row);
            EXPECT_EQ(upright, pattern_pixels(size, seed));
        }
        display.swap();
    }
}

}  // namespace
}  // namespace clgl::test
