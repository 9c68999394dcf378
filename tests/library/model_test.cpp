// Property tests: after any sequence of operations, shared objects hold what a plain model says.
#include <deque>
#include <random>

#include "cl_api.hpp"
#include "fixture.hpp"
#include "gl_picture.hpp"
#include "gl_state.hpp"

namespace clgl::test {
namespace {

/// The frames of one shared object, as the documentation describes them.
struct Frames {
    std::size_t depth;
    Words32 shown;
    std::deque<Words32> unshown;

    Words32& newest() { return unshown.empty() ? shown : unshown.back(); }
    void advance() {
        shown = unshown.front();
        unshown.pop_front();
    }
    void keep_only_newest() {
        while (!unshown.empty()) advance();
    }
};

Words32 plus(Words32 pixels, std::uint32_t amount) {
    for (std::uint32_t& pixel : pixels) pixel += amount;
    return pixels;
}

void exercise_picture(const Gl& gl, Session& session, Program& program, int depth) {
    std::mt19937 random(depth);
    const auto strategies = usable_strategies(session);
    Size size{37, 5};
    SharedPicture picture(session, size, depth);
    SharedPicture other(session, size);
    Frames model{static_cast<std::size_t>(depth)};
    const auto start_frame = [&](std::uint32_t seed) {
        program.paint("pattern", picture.acquire(), seed);
        model.unshown.push_back(pattern_pixels(size, seed));
    };

    for (int step = 0; step < 250; ++step) {
        SCOPED_TRACE("step " + std::to_string(step) + " by " + std::string(session.strategy().name));
        const auto seed = static_cast<std::uint32_t>(random());
        if (model.shown.empty()) {
            start_frame(seed);
            picture.advance();
            model.advance();
        }
        switch (random() % 12) {
            case 0:
                if (strategies[seed % strategies.size()] != session.strategy().name) model.keep_only_newest();
                session.switch_strategy(strategies[seed % strategies.size()]);
                break;
            case 1:
                size = {size.width % 70 + 1 + static_cast<int>(seed % 9),
                        1 + static_cast<int>(seed / 16 % 9)};
                picture.resize(size);
                other.resize(size);
                model = {model.depth};
                continue;
            case 2:
            case 3: {  // GL changes only the top row; the rest must stay.
                const Size row{size.width, 1};
                write_texture(gl, picture.edit_texture(), row, pattern_pixels(row, seed));
                std::ranges::copy(pattern_pixels(row, seed), model.newest().begin());
                break;
            }
            case 4:
            case 5:
                program.paint("add", other.acquire(), picture.acquire(Access::read), seed);
                ASSERT_EQ(read_texture(gl, other.texture(), size), plus(model.newest(), seed));
                break;
            case 6:
            case 7:
                picture.advance();
                if (!model.unshown.empty()) model.advance();
                break;
            default:
                if (picture.wants_frame()) start_frame(seed);
                ASSERT_LE(model.unshown.size(), model.depth);
        }
        // With every slot refilled, the frame shown before is gone, and GL gets the newest.
        const Words32& expected = model.unshown.size() == model.depth ? model.newest() : model.shown;
        if (seed % 3 == 0) {
            ASSERT_EQ(read_texture(gl, picture.texture(), size), expected);
        } else if (seed % 3 == 1) {
            const GlTexture target = make_picture_texture(gl, size);
            picture.copy_to(target.name());
            ASSERT_EQ(read_texture(gl, target.name(), size), expected);
        }
    }
}

void exercise_buffer(const Gl& gl, Session& session, Program& program, int depth) {
    std::mt19937 random(depth);
    const auto strategies = usable_strategies(session);
    constexpr Size items{48, 1};
    constexpr GLsizeiptr bytes = items.pixels() * 4;
    SharedBuffer buffer(session, bytes, depth);
    Words32 model;

    for (int step = 0; step < 120; ++step) {
        SCOPED_TRACE("step " + std::to_string(step) + " by " + std::string(session.strategy().name));
        const auto seed = static_cast<std::uint32_t>(random());
        switch (step == 0 ? 0 : random() % 5) {
            case 0:
                program.run("pattern", program.over(items), {buffer.acquire(), items, seed});
                model = pattern_pixels(items, seed);
                break;
            case 1: session.switch_strategy(strategies[seed % strategies.size()]); break;
            case 2: {
                const GlBufferRange range = buffer.edit_gl_buffer();
                const BoundBuffer bound(gl, GL_COPY_WRITE_BUFFER, range.name);
                gl.BufferSubData(GL_COPY_WRITE_BUFFER,
                                 static_cast<GLintptr>(range.offset + seed % model.size() * 4), 4, &seed);
                model[seed % model.size()] = seed;
                break;
            }
            case 3: {
                Words32 seen(model.size());
                cl::CommandQueue(session.queue(), true)
                    .enqueueReadBuffer(cl::Buffer(buffer.acquire(Access::read).memory(), true), CL_TRUE, 0,
                                       bytes, seen.data());
                ASSERT_EQ(seen, model);
                break;
            }
            default:
                cl::CommandQueue(session.queue(), true)
                    .enqueueFillBuffer(cl::Buffer(buffer.acquire(Access::read_write).memory(), true), seed, 8,
                                       4);
                model[2] = seed;
        }
        buffer.advance();
        if (seed % 2 == 0) continue;
        Words32 seen(model.size());
        const GlBufferRange range = buffer.gl_buffer();
        const BoundBuffer bound(gl, GL_COPY_READ_BUFFER, range.name);
        gl.GetBufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(range.offset), bytes, seen.data());
        ASSERT_EQ(seen, model);
    }
}

TEST(Model, PicturesFollowIt) {
    for_each_device({8, 8}, [](Display& display, Session& session) {
        Program program(session, test_kernels, {.wide = true});
        for (const int depth : {1, 2, 3}) exercise_picture(display.gl(), session, program, depth);
    });
}

TEST(Model, BuffersFollowIt) {
    for_each_device({8, 8}, [](Display& display, Session& session) {
        Program program(session, test_kernels, {.wide = true, .storage = Storage::buffer});
        for (const int depth : {1, 2, 3}) exercise_buffer(display.gl(), session, program, depth);
    });
}

}  // namespace
}  // namespace clgl::test
