// Pictures and buffers that OpenCL and OpenGL use in turn.
#pragma once

#include <clgl/acquired.hpp>
#include <cstddef>

namespace clgl {

class Ring;

/// Rows are padded to whole 16-lane vectors, so that no kernel needs code for a partial one.
constexpr int row_stride(int width) {
    return (width + 15) / 16 * 16;
}

/// The size of a picture in Storage::buffer.
constexpr std::size_t picture_bytes(Size size) {
    return Size{row_stride(size.width), size.height}.pixels() * 4;
}

/// What pictures and buffers have in common. With one frame in flight, acquire, enqueue and draw.
/// With two or three, OpenCL works ahead of GL, at the price of that many frames of latency:
///
///   while (picture.wants_frame()) program.paint("kernel", picture.acquire(), next_time());
///   picture.advance();
///   picture.draw();
class CLGL_API Shared : public Acquirable {
public:
    /// Waits until GL has finished with the memory, and passes it to OpenCL.
    [[nodiscard]] Acquired acquire(Access access = Access::write) { return acquire_for(access); }

    /// Whether to start another frame before showing one.
    [[nodiscard]] bool wants_frame() const;
    /// Moves GL's side on to the oldest frame not yet shown, and waits until it is ready.
    void advance();
    [[nodiscard]] int frames_in_flight() const;

protected:
    using Acquirable::Acquirable;

    [[nodiscard]] Ring& ring() const;
    /// Runs `work` on the ring, which is an `Inside`, once it is sure that the right GL context is current.
    template <typename Inside, typename Work>
    decltype(auto) in_gl(Work work);
};

/// Which row of a framebuffer holds the top of the picture.
enum class RowOrder {
    bottom_first,  ///< GL's habit, and right for a window.
    top_first,
};

/// An 8-bit RGBA picture. Pixel (0, 0) is its top left, and row 0 of its texture.
class CLGL_API SharedPicture : public Shared {
public:
    SharedPicture(Session& session, Size size, int frames_in_flight = 1);

    [[nodiscard]] Size size() const;
    /// A new size drops the contents and the frames not yet shown. The same size costs nothing.
    void resize(Size size);

    /// Fills the viewport of the bound draw framebuffer.
    void draw(RowOrder rows = RowOrder::bottom_first);
    /// Copies into level 0 of a 2D colour texture of the same size. Where that texture is your render
    /// target, this saves the pass over the pixels that draw() would add. It is fastest into GL_RGBA8 on a
    /// GPU, and on Mesa's software renderers into unsized GL_RGBA that was created from GL_BGRA data.
    void copy_to(unsigned texture);
    /// A GL_TEXTURE_2D to sample, until the next acquire, advance, resize or change of strategy.
    [[nodiscard]] unsigned texture();
    /// The newest frame, for GL to change or render into. The next acquire that reads sees the result.
    [[nodiscard]] unsigned edit_texture();
};

/// Where a SharedBuffer's bytes are in GL.
struct GlBufferRange {
    unsigned name = 0;
    std::size_t offset = 0;
};

/// Plain bytes, such as vertices.
class CLGL_API SharedBuffer : public Shared {
public:
    SharedBuffer(Session& session, std::size_t bytes, int frames_in_flight = 1);

    [[nodiscard]] std::size_t bytes() const;
    /// A new size drops the contents and the frames not yet shown. The same size costs nothing.
    void resize(std::size_t bytes);

    /// For GL to read, until the next acquire, advance, resize or change of strategy.
    [[nodiscard]] GlBufferRange gl_buffer();
    /// The newest frame, for GL to write (glBufferSubData, transform feedback...), but not to map or
    /// re-specify. The next acquire that reads sees the result.
    [[nodiscard]] GlBufferRange edit_gl_buffer();
};

}  // namespace clgl
