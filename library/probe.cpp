#include "probe.hpp"

#include <fmt/core.h>

#include <vector>

#include "cl_errors.hpp"
#include "embedded/probe.cl.hpp"
#include "gl_state.hpp"
#include "picture_ring.hpp"
#include "pixel_program.hpp"

namespace clgl {
namespace {

/// Pixels 0xAARRGGBB that differ from their neighbours, between channels, and from round to round.
std::vector<std::uint32_t> noise(Size size, std::uint32_t round) {
    std::vector<std::uint32_t> pixels(size.pixels());
    for (std::uint32_t state = round; std::uint32_t & pixel : pixels)
        pixel = state = state * 1664525 + 1013904223;
    return pixels;
}

/// What probe.cl should make of a pixel. It depends on the place and on the channel, so
/// that a mix-up on the way in cannot be undone by the same mix-up on the way out.
std::uint32_t marked(std::uint32_t pixel, std::size_t index) {
    return pixel ^ static_cast<std::uint32_t>(index * 0x01030507);
}

Problem round_trip(Interop& interop, PictureCopier& copier, const Strategy& strategy, Size size) {
    const Gl& gl = interop.gl;
    std::shared_ptr<PictureRing> input;
    std::shared_ptr<PictureRing> output;
    try {
        input = std::make_shared<PictureRing>(interop, copier, strategy, size, 1);
        output = std::make_shared<PictureRing>(interop, copier, strategy, size, 1);
    } catch (const cl::Error& error) {
        if (!strategy.uses_gl_sharing) throw;
        return {Reason::object_refused, cl_failure(error.what(), error.err()).what(), error.err()};
    }
    const std::shared_ptr<Interop> borrowed(std::shared_ptr<void>(), &interop);
    PixelProgram program(interop, embedded::probe_cl, strategy.picture_storage(), 1, {.vectorise = false});

    // The second round catches a driver that passes on only the first frame.
    for (const std::uint32_t round : {1, 2}) {
        const std::vector<std::uint32_t> sent = noise(size, round);
        {
            const BoundTexture bound(gl, GL_TEXTURE_2D, input->edit_texture());
            const PixelTransfer transfer(gl, PixelTransfer::Direction::unpack, 0, 0);
            gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_BGRA,
                             GL_UNSIGNED_INT_8_8_8_8_REV, sent.data());
        }
        {
            const Acquired in(borrowed, input, Access::read);
            const Acquired out(borrowed, output, Access::write);
            program.run("probe", pixel_grid(interop, size, 1), {out, size, in});
        }
        std::vector<std::uint32_t> received(sent.size());
        const BoundTexture bound(gl, GL_TEXTURE_2D, output->texture());
        const PixelTransfer transfer(gl, PixelTransfer::Direction::pack, 0, 0);
        gl.GetTexImage(GL_TEXTURE_2D, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, received.data());

        std::size_t wrong = 0;
        for (std::size_t i = 0; i < sent.size(); ++i) wrong += received[i] != marked(sent[i], i) ? 1 : 0;
        if (wrong != 0)
            return {Reason::wrong_pixels,
                    fmt::format("{} of {} pixels came back wrong from a round trip", wrong, sent.size())};
    }
    return {};
}

}  // namespace

Problem probe(Interop& interop, PictureCopier& copier, const Strategy& strategy, Size size) {
    try {
        return naming_cl_errors([&] { return round_trip(interop, copier, strategy, size); });
    } catch (const Error& error) {
        return {Reason::call_failed, error.what(), error.code()};
    }
}

}  // namespace clgl
