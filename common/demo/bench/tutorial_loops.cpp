#include "tutorial_loops.hpp"

#include "gl_picture.hpp"
#include "gl_state.hpp"
#include "textured_triangle.hpp"

namespace clgl {
namespace {

class Tutorial : public Scene {
public:
    Tutorial(const SceneInfo& info, const SceneSetup& setup, FrameTimer& timer, Storage storage)
        : gl_(setup.gl),
          size_(setup.size),
          timer_(timer),
          context_(setup.session.context(), true),
          queue_(setup.session.queue(), true),
          painter_(info.make_painter(setup, {.storage = storage, .vectorise = false})),
          texture_(make_picture_texture(gl_, size_)),
          triangle_(gl_) {
        const BoundTexture bound(gl_, GL_TEXTURE_2D, texture_.name());
        // Images are RGBA and buffers BGRA. The texture matches, so that no baseline pays for a conversion.
        if (storage == Storage::image) {
            gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.width, size_.height, 0, GL_RGBA,
                           GL_UNSIGNED_BYTE, nullptr);
        } else {
            pbo_ = GlBuffer(gl_);
            const BoundBuffer pbo(gl_, GL_PIXEL_UNPACK_BUFFER, pbo_.name());
            gl_.BufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(bytes()), nullptr, GL_STREAM_DRAW);
        }
        gl_.Finish();
    }

    Shared* output() override { return nullptr; }

    void draw(const Canvas& /*canvas*/) override {
        if (pbo_.name() != 0) upload(pbo_.name(), row_stride(size_.width), GL_BGRA, nullptr);
        triangle_.draw(texture_.name());
    }

protected:
    [[nodiscard]] std::size_t bytes() const { return picture_bytes(size_); }

    [[nodiscard]] cl::ImageGL share_texture() const {
        // Some of Intel's drivers take the size from whichever texture is bound.
        const BoundTexture bound(gl_, GL_TEXTURE_2D, texture_.name());
        return {context_, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture_.name()};
    }

    void upload(GLuint buffer, int stride, GLenum order, const void* pixels) {
        const BoundTexture bound(gl_, GL_TEXTURE_2D, texture_.name());
        const PixelTransfer transfer(gl_, PixelTransfer::Direction::unpack, buffer,
                                     stride == size_.width ? 0 : stride);
        gl_.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, order, GL_UNSIGNED_BYTE, pixels);
        timer_.count_copy(size_.pixels() * 4);
    }

    /// Waits for a mapping, which on a discrete device is a read-back.
    void time_read_back(const auto& map) {
        timer_.time("map", &Phases::hand_over, map);
        if (!unified_) timer_.count_copy(size_.pixels() * 4);
    }

    const Gl& gl_;
    Size size_;
    FrameTimer& timer_;
    cl::Context context_;
    cl::CommandQueue queue_;
    bool unified_ = queue_.getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_TRUE;
    std::unique_ptr<Painter> painter_;
    GlTexture texture_;
    GlBuffer pbo_;
    TexturedTriangle triangle_;
};

/// glFinish, acquire, kernel, release, clFinish, on a texture or on a PBO.
template <Storage storage>
class FinishAcquireRelease final : public Tutorial {
public:
    FinishAcquireRelease(const SceneInfo& info, const SceneSetup& setup, FrameTimer& timer)
        : Tutorial(info, setup, timer, storage) {
        if constexpr (storage == Storage::image) {
            shared_ = {share_texture()};
        } else {
            shared_ = {cl::BufferGL(context_, CL_MEM_WRITE_ONLY, pbo_.name())};
        }
    }

    void enqueue(const Frame& frame) override {
        timer_.time("acquire", &Phases::acquire, [&] {
            gl_.Finish();
            queue_.enqueueAcquireGLObjects(&shared_);
        });
        painter_->paint(shared_.front()(), frame);
        timer_.time("release", &Phases::hand_over, [&] {
            queue_.enqueueReleaseGLObjects(&shared_);
            queue_.finish();
        });
    }

private:
    std::vector<cl::Memory> shared_;
};

/// A shared texture with no glFinish: with cl_khr_gl_event, the acquire waits for GL, and GL for the release.
class ImplicitSync final : public Tutorial {
public:
    ImplicitSync(const SceneInfo& info, const SceneSetup& setup, FrameTimer& timer)
        : Tutorial(info, setup, timer, Storage::image), shared_{share_texture()} {}

    void enqueue(const Frame& frame) override {
        // Or the host would run many frames ahead.
        timer_.time("wait", &Phases::hand_over, [&] { queue_.finish(); });
        timer_.time("acquire", &Phases::acquire, [&] { queue_.enqueueAcquireGLObjects(&shared_); });
        painter_->paint(shared_.front()(), frame);
        timer_.time("release", &Phases::hand_over, [&] {
            queue_.enqueueReleaseGLObjects(&shared_);
            queue_.flush();
        });
    }

private:
    std::vector<cl::Memory> shared_;
};

/// Maps the PBO, and wraps it in a new CL_MEM_USE_HOST_PTR buffer, every frame.
class WrapMappedPbo final : public Tutorial {
public:
    WrapMappedPbo(const SceneInfo& info, const SceneSetup& setup, FrameTimer& timer)
        : Tutorial(info, setup, timer, Storage::buffer) {}
    // After a failure, a kernel may still be writing the mapping that goes with the PBO.
    ~WrapMappedPbo() override { clFinish(queue_()); }

    void enqueue(const Frame& frame) override {
        const BoundBuffer bound(gl_, GL_PIXEL_UNPACK_BUFFER, pbo_.name());
        cl::Buffer wrapped;
        timer_.time("acquire", &Phases::acquire, [&] {
            wrapped = cl::Buffer(context_, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, bytes(),
                                 gl_.MapBuffer(GL_PIXEL_UNPACK_BUFFER, GL_WRITE_ONLY));
        });
        painter_->paint(wrapped(), frame);
        time_read_back([&] {
            queue_.enqueueUnmapMemObject(wrapped,
                                         queue_.enqueueMapBuffer(wrapped, CL_TRUE, CL_MAP_READ, 0, bytes()));
            queue_.finish();
            wrapped = cl::Buffer();
            gl_.UnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
        });
    }
};

/// Kernel into an image, a blocking map, glTexSubImage2D, unmap.
class Textbook final : public Tutorial {
public:
    Textbook(const SceneInfo& info, const SceneSetup& setup, FrameTimer& timer)
        : Tutorial(info, setup, timer, Storage::image),
          image_(context_, CL_MEM_WRITE_ONLY, {CL_RGBA, CL_UNORM_INT8}, size_.width, size_.height) {}

    void enqueue(const Frame& frame) override {
        painter_->paint(image_(), frame);
        const cl::array<cl::size_type, 3> region{static_cast<cl::size_type>(size_.width),
                                                 static_cast<cl::size_type>(size_.height), 1};
        cl::size_type pitch = 0;
        void* pixels = nullptr;
        time_read_back([&] {
            pixels = queue_.enqueueMapImage(image_, CL_TRUE, CL_MAP_READ, {0, 0, 0}, region, &pitch, nullptr);
        });
        timer_.time("upload", &Phases::present,
                    [&] { upload(0, static_cast<int>(pitch / 4), GL_RGBA, pixels); });
        queue_.enqueueUnmapMemObject(image_, pixels);
    }

private:
    cl::Image2D image_;
};

template <typename Loop>
std::unique_ptr<Scene> make_loop(const SceneInfo& info, const SceneSetup& setup, FrameTimer& timer) {
    return std::make_unique<Loop>(info, setup, timer);
}

}  // namespace

std::span<const TutorialLoop> tutorial_loops() {
    static constexpr std::array loops{
        TutorialLoop{"tutorial-texture", "a shared texture, glFinish and clFinish", "texture", false,
                     make_loop<FinishAcquireRelease<Storage::image>>},
        TutorialLoop{"tutorial-event", "a shared texture and cl_khr_gl_event", "texture", true,
                     make_loop<ImplicitSync>},
        TutorialLoop{"tutorial-pbo", "a shared pixel buffer, then an upload", "buffer", false,
                     make_loop<FinishAcquireRelease<Storage::buffer>>},
        TutorialLoop{"tutorial-map", "a pixel buffer, mapped anew each frame", "", false,
                     make_loop<WrapMappedPbo>},
        TutorialLoop{"textbook", "an OpenCL image, mapped and uploaded", "", false, make_loop<Textbook>},
    };
    return loops;
}

}  // namespace clgl
