// Each API must see all that the other did before a hand-over, and nothing that it does after. CTest runs
// these on imitated devices that start late, keep their own memory or leave the waiting to us.
#include <fmt/core.h>

#include <clgl/clgl.hpp>

#include "cl_api.hpp"
#include "fixture.hpp"
#include "gl_state.hpp"
#include "known_defects.hpp"

namespace clgl::test {
namespace {

constexpr Size picture_size{61, 40};

/// Every byte of an object holds the same value.
constexpr std::uint32_t all_bytes(int value) {
    return 0x01010101U * value;
}

/// One of the four kinds of shared object.
struct Subject {
    std::string name;
    std::function<Acquired(Access)> acquire;
    /// A texture, or else a buffer, for GL to read or to write.
    std::function<GlBufferRange(bool writing)> in_gl;
    bool is_texture;
};

/// Returns without waiting.
cl::Event fill_in_cl(Session& session, const Acquired& object, int value) {
    const cl::CommandQueue queue(session.queue(), true);
    cl::Event done;
    if (object.storage() == Storage::image) {
        const float level = static_cast<float>(value) / 255;
        queue.enqueueFillImage(cl::Image2D(object.memory(), true), cl_float4{{level, level, level, level}},
                               {}, {picture_size.width, picture_size.height, 1}, nullptr, &done);
    } else {
        queue.enqueueFillBuffer(cl::Buffer(object.memory(), true), all_bytes(value), 0,
                                picture_bytes(picture_size), nullptr, &done);
    }
    return done;
}

/// Likewise. It reads a pixel of the last row.
void read_in_cl(Session& session, const Acquired& object, std::uint32_t& pixel) {
    const cl::CommandQueue queue(session.queue(), true);
    if (object.storage() == Storage::image) {
        queue.enqueueReadImage(cl::Image2D(object.memory(), true), CL_FALSE, {0, picture_size.height - 1, 0},
                               {1, 1, 1}, 0, 0, &pixel);
    } else {
        queue.enqueueReadBuffer(cl::Buffer(object.memory(), true), CL_FALSE,
                                picture_bytes({picture_size.width, picture_size.height - 1}), 4, &pixel);
    }
}

/// GL commands that take so long that the host is far ahead of them. Even a software renderer draws on
/// other threads.
class SlowGl {
public:
    explicit SlowGl(Display& display) : display_(display), gl_(display.gl()) {}

    /// Draws the subject's last row on the canvas.
    void read(const Subject& subject) {
        const GlBufferRange object = subject.in_gl(false);
        display_.canvas().bind();
        if (subject.is_texture) {
            const BoundTexture bound(gl_, GL_TEXTURE_2D, object.name);
            draw(from_texture_);
        } else {
            const BoundTexture bound(gl_, GL_TEXTURE_BUFFER, buffer_view_.name());
            gl_.TexBufferRange(GL_TEXTURE_BUFFER, GL_RGBA8, object.name, static_cast<GLintptr>(object.offset),
                               picture_bytes(picture_size));
            draw(from_buffer_);
        }
    }

    [[nodiscard]] std::uint32_t pixel_read() const {
        return read_texture(gl_, display_.canvas().texture, display_.canvas().size).back();
    }

    void fill(const Subject& subject, int value) {
        const GlBufferRange object = subject.in_gl(true);
        if (!subject.is_texture) {
            const Words32 words(picture_bytes(picture_size) / 4, all_bytes(value));
            const BoundBuffer bound(gl_, GL_COPY_WRITE_BUFFER, object.name);
            gl_.BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(object.offset),
                              picture_bytes(picture_size), words.data());
            return;
        }
        gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, target_.name());
        gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, object.name, 0);
        draw(constant_, value);
    }

private:
    [[nodiscard]] GlProgram program(const char* sampler, const char* colour) const {
        const std::string fragment = fmt::format(R"(#version 330
            uniform {} source;
            uniform int value;
            out vec4 colour;
            void main() {{
                uint noise = uint(gl_FragCoord.x);
                for (int i = 0; i < 5000 + value; ++i) noise = noise * 1664525u + (noise >> 9) | 1u;
                int zero = int(noise == 0u);
                colour = {};
            }})",
                                                 sampler, colour);
        return {gl_, R"(#version 330
            void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })",
                fragment.c_str()};
    }

    void draw(const GlProgram& program, int value = 0) const {
        const PlainDrawing plain(gl_, no_vertices_.name());
        const UsedProgram used(gl_, program.name());
        gl_.Uniform1i(gl_.GetUniformLocation(program.name(), "value"), value);
        gl_.Viewport(0, 0, picture_size.width, picture_size.height);
        gl_.DrawArrays(GL_TRIANGLES, 0, 3);
    }

    Display& display_;
    const Gl& gl_;
    GlVertexArray no_vertices_{gl_};
    GlFramebuffer target_{gl_};
    GlTexture buffer_view_{gl_};
    GlProgram from_texture_ =
        program("sampler2D", "texelFetch(source, textureSize(source, 0) - 1 + zero, 0)");
    GlProgram from_buffer_ = program("samplerBuffer", "texelFetch(source, textureSize(source) - 1 + zero)");
    GlProgram constant_ = program("sampler2D", "vec4(value + zero) / 255");
};

GlTexture make_texture(const Gl& gl) {
    GlTexture texture(gl);
    const BoundTexture bound(gl, GL_TEXTURE_2D, texture.name());
    gl.TexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, picture_size.width, picture_size.height);
    return texture;
}

GlBuffer make_buffer(const Gl& gl) {
    GlBuffer buffer(gl);
    const BoundBuffer bound(gl, GL_COPY_WRITE_BUFFER, buffer.name());
    gl.BufferData(GL_COPY_WRITE_BUFFER, picture_bytes(picture_size), nullptr, GL_DYNAMIC_COPY);
    return buffer;
}

/// Calls `use` with a new subject, which is gone when this returns.
void with_subject(int kind, const Gl& gl, Session& session, const std::function<void(const Subject&)>& use) {
    const auto acquire = [](auto& object) { return [&](Access access) { return object.acquire(access); }; };
    if (kind == 0) {
        SharedPicture picture(session, picture_size);
        use({"SharedPicture", acquire(picture),
             [&](bool writing) {
                 return GlBufferRange{writing ? picture.edit_texture() : picture.texture()};
             },
             true});
    } else if (kind == 1) {
        SharedBuffer buffer(session, picture_bytes(picture_size));
        use({"SharedBuffer", acquire(buffer),
             [&](bool writing) { return writing ? buffer.edit_gl_buffer() : buffer.gl_buffer(); }, false});
    } else if (kind == 2) {
        const GlTexture own = make_texture(gl);
        AdoptedTexture texture(session, GL_TEXTURE_2D, own.name());
        use({"AdoptedTexture", acquire(texture), [&](bool) { return GlBufferRange{own.name()}; }, true});
    } else {
        const GlBuffer own = make_buffer(gl);
        AdoptedBuffer buffer(session, own.name());
        use({"AdoptedBuffer", acquire(buffer), [&](bool) { return GlBufferRange{own.name()}; }, false});
    }
}

/// Runs `check` for each strategy and kind of object, and `afterwards` once that object is gone.
void for_each_subject(
    const std::function<void(Session&, SlowGl&, const Subject&)>& check,
    const std::function<void()>& afterwards = [] {}) {
    for_each_device(picture_size, [&](Display& display, Session& session) {
        SlowGl slow_gl(display);
        const auto buffer_problem = [&] {
            const std::vector<StrategyInfo> all = session.strategies();
            return std::ranges::find(all, "buffer", &StrategyInfo::name)->reason;
        }();
        for (const StrategyInfo& strategy : session.strategies()) {
            ASSERT_FALSE(strategy.failed) << strategy.name << ": " << strategy.problem;
            if (strategy.reason != Reason::none) continue;
            session.switch_strategy(strategy.name);
            for (int kind = 0; kind < 4; ++kind) {
                if (kind == 1 && strategy.name == "texture" && buffer_problem != Reason::none) continue;
                SCOPED_TRACE(strategy.name);
                with_subject(kind, display.gl(), session, [&](const Subject& subject) {
                    SCOPED_TRACE(subject.name);
                    check(session, slow_gl, subject);
                });
                afterwards();
            }
        }
    });
}

bool is_complete(const cl::Event& event) {
    return event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() == CL_COMPLETE;
}

TEST(Ordering, GlSeesEarlierWritesOfOpenClAndNoLaterOnes) {
    for_each_subject([](Session& session, SlowGl& gl, const Subject& subject) {
        fill_in_cl(session, subject.acquire(Access::write), 1);
        gl.read(subject);
        fill_in_cl(session, subject.acquire(Access::write), 2);
        clFinish(session.queue());
        EXPECT_EQ(gl.pixel_read(), all_bytes(1));

        // A read in between must not make GL miss the write before it.
        static_cast<void>(subject.acquire(Access::read));
        gl.read(subject);
        EXPECT_EQ(gl.pixel_read(), all_bytes(2));
    });
}

TEST(Ordering, OpenClSeesEarlierWritesOfGlAndNoLaterOnes) {
    for_each_subject([](Session& session, SlowGl& gl, const Subject& subject) {
        std::uint32_t first = 0;
        std::uint32_t second = 0;
        gl.fill(subject, 3);
        read_in_cl(session, subject.acquire(Access::read), first);
        gl.fill(subject, 4);
        read_in_cl(session, subject.acquire(Access::read), second);
        clFinish(session.queue());
        EXPECT_EQ(first, all_bytes(3));
        EXPECT_EQ(second, all_bytes(4));
    });
}

// If `copy` fails its round trip in GL's memory, it turns to memory of its own, which would hide the fault.
TEST(Ordering, CopyStaysInGlsMemoryWhereThatCanBePinned) {
    for_each_device(picture_size, [](Display& display, Session& session) {
        const char* faults = std::getenv("CLGL_FAULT");
        const bool pins =
            can_wrap_gl_memory(session.device().id) && display.gl().BufferStorage != nullptr &&
            (faults == nullptr || std::string_view(faults).find("no-pinning") == std::string_view::npos);
        const bool discrete =
            cl::Device(session.device().id, true).getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_FALSE;
        session.switch_strategy("copy");
        SharedBuffer buffer(session, picture_bytes(picture_size));
        const std::uint64_t before = session.bytes_copied();
        fill_in_cl(session, buffer.acquire(), 1);
        static_cast<void>(buffer.gl_buffer());
        EXPECT_EQ((session.bytes_copied() - before) / buffer.bytes(),
                  (discrete ? 1U : 0U) + (pins ? 0U : 1U));
    });
}

TEST(Ordering, NothingIsLeftRunningOnAnObjectThatIsGone) {
    std::uint32_t pixel = 0;
    cl::Event last_use;
    for_each_subject(
        [&](Session& session, SlowGl&, const Subject& subject) {
            const Acquired object = subject.acquire(Access::read);
            read_in_cl(session, object, pixel);
            cl::CommandQueue(session.queue(), true).enqueueMarkerWithWaitList(nullptr, &last_use);
        },
        [&] { EXPECT_TRUE(is_complete(last_use)); });
}

TEST(Ordering, TheHostStaysWithinItsFramesInFlight) {
    for_each_subject([](Session& session, SlowGl&, const Subject& subject) {
        if (session.strategy().name == "copy") return;  // It waits only when GL asks for a frame.
        const cl::Event first = fill_in_cl(session, subject.acquire(Access::write), 5);
        const Acquired second = subject.acquire(Access::write);
        EXPECT_TRUE(is_complete(first));
    });
}

}  // namespace
}  // namespace clgl::test
