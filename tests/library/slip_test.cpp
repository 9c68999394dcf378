// A slip in using sessions and their objects gives the intended result, or an Error that names it.
#include <thread>

#include "fixture.hpp"
#include "gl_picture.hpp"
#include "gl_state.hpp"

namespace clgl::test {
namespace {

constexpr Size slip_size{21, 4};

TEST(Slip, ObjectsOutliveTheirSession) {
    const Display display(offscreen({8, 8}));
    for (const char* strategy : {"copy", "texture", "buffer"}) {
        std::optional<Session> session(std::in_place, SessionOptions{.strategy = strategy});
        std::optional<SharedPicture> picture(std::in_place, *session, slip_size);
        Program program(*session, test_kernels, {.wide = true});
        session.reset();
        program.paint("pattern", picture->acquire(), 3U);
        EXPECT_EQ(read_texture(display.gl(), picture->texture(), slip_size), pattern_pixels(slip_size, 3));

        const Acquired frame = picture->acquire();
        picture.reset();
        program.paint("pattern", frame, 4U);
    }
}

TEST(Slip, SessionsAndObjectsMove) {
    const Display display(offscreen({8, 8}));
    Session first({.strategy = "copy"});
    Program program(first, test_kernels, {.wide = true});
    std::vector<SharedPicture> pictures;
    for (std::uint32_t seed = 0; seed < 5; ++seed)
        program.paint("pattern", pictures.emplace_back(first, slip_size).acquire(), seed);
    pictures.erase(pictures.begin());

    Session second = std::move(first);
    second.switch_strategy("texture");
    for (std::uint32_t seed = 1; SharedPicture & picture : pictures)
        EXPECT_EQ(read_texture(display.gl(), picture.texture(), slip_size),
                  pattern_pixels(slip_size, seed++));

    const SharedPicture taken = std::move(pictures[0]);
    expect_error(Fault::bad_input, "moved from", [&] { pictures[0].draw(); });
    // NOLINTNEXTLINE(bugprone-use-after-move)
    expect_error(Fault::bad_input, "moved from", [&] { SharedBuffer(first, 4); });
}

void expect_every_call_refused(Session& session, SharedPicture& picture, SharedBuffer& buffer) {
    const std::vector<std::function<void()>> calls{
        [&] {
            picture.resize({5, 5});
        },
        [&] { picture.draw(); },
        [&] { picture.advance(); },
        [&] { picture.copy_to(1); },
        [&] { std::ignore = picture.acquire(); },
        [&] { std::ignore = picture.edit_texture(); },
        [&] { std::ignore = buffer.gl_buffer(); },
        [&] { buffer.resize(8); },
        [&] {
            SharedPicture(session, {4, 4});
        },
        [&] {
            AcquiredSet({{picture, Access::write}});
        },
        [&] { session.switch_strategy("texture"); },
    };
    for (const auto& call : calls) expect_error(Fault::bad_input, "is not current on this thread", call);
}

TEST(Slip, AnotherThreadIsNamed) {
    const Display display(offscreen({8, 8}));
    Session session;
    SharedPicture picture(session, slip_size);
    SharedBuffer buffer(session, 4);
    std::thread([&] { expect_every_call_refused(session, picture, buffer); }).join();
}

TEST(Slip, AnotherGlContextKeepsItsObjects) {
    const Display ours(offscreen({8, 8}));
    std::optional<Session> session(std::in_place, SessionOptions{.strategy = "copy"});
    std::optional<SharedPicture> picture(std::in_place, *session, slip_size);
    std::optional<SharedBuffer> buffer(std::in_place, *session, 4);
    const GLuint our_name = picture->texture();

    const Display theirs(offscreen({8, 8}));
    std::vector<GlTexture> textures;
    while (textures.empty() || textures.back().name() < our_name)
        textures.push_back(make_picture_texture(theirs.gl(), {1, 1}));
    expect_every_call_refused(*session, *picture, *buffer);
    picture.reset();
    buffer.reset();
    session.reset();
    for (const GlTexture& texture : textures) EXPECT_TRUE(theirs.gl().IsTexture(texture.name()));
}

TEST(Slip, ARefusedAllocationChangesNothing) {
    const Display display({{.size = {8, 8}}, true});  // No debug context, since GL reports the refusal.
    Session session;
    const std::string_view best = session.strategy().name;
    const auto usable = usable_strategies(session);
    // Mesa's buffers end at 4 GiB.
    try {
        const SharedBuffer huge(session, std::size_t{4300} << 20);
        GTEST_SKIP() << "this machine allocates 4300 MiB";
    } catch (const Error& error) {
        if (error.fault() == Fault::bad_input) GTEST_SKIP() << error.what();
    }
    EXPECT_EQ(session.strategy().name, best);
    EXPECT_EQ(usable_strategies(session), usable);
}

GlTexture make_target(const Gl& gl, Size size, GLenum internal, GLenum layout = GL_RGBA) {
    GlTexture texture(gl);
    const BoundTexture bound(gl, GL_TEXTURE_2D, texture.name());
    gl.TexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(internal), size.width, size.height, 0, layout,
                  GL_UNSIGNED_BYTE, nullptr);
    return texture;
}

TEST(Slip, CopyToFillsAnyColourTextureOrSaysWhyNot) {
    for_each_device({8, 8}, [](Display& display, Session& session) {
        const Gl& gl = display.gl();
        Program program(session, test_kernels, {.wide = true});
        SharedPicture picture(session, slip_size);
        for (std::uint32_t seed = 0; const std::string& strategy : usable_strategies(session)) {
            session.switch_strategy(strategy);
            for (const GLenum internal : {GL_RGBA8, GL_RGBA, GL_RGBA16F, GL_SRGB8_ALPHA8}) {
                // The second filter leaves the texture incomplete.
                for (const GLint filter : {GL_LINEAR, GL_NEAREST_MIPMAP_LINEAR}) {
                    const GlTexture target = make_target(gl, slip_size, internal, GL_BGRA);
                    const BoundTexture bound(gl, GL_TEXTURE_2D, target.name());
                    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
                    program.paint("pattern", picture.acquire(), ++seed);
                    picture.copy_to(target.name());
                    EXPECT_EQ(read_texture(gl, target.name(), slip_size), pattern_pixels(slip_size, seed))
                        << strategy << std::hex << ", format " << internal << ", filter " << filter;
                }
            }
            const auto expect_refused = [&](const GlTexture& target, const char* cause) {
                expect_error(Fault::bad_input, cause, [&] { picture.copy_to(target.name()); });
            };
            expect_refused(make_target(gl, {20, 4}, GL_RGBA8), "its size is 20x4, and the picture's is 21x4");
            expect_refused(make_target(gl, slip_size, GL_RGBA8UI, GL_RGBA_INTEGER), "integer");
            expect_refused(GlTexture(), "no GL_TEXTURE_2D");
        }
    });
}

}  // namespace
}  // namespace clgl::test
