// A texture two pixels wide: GL draws the first, and OpenCL copies it to the second.
#pragma once

#include <semaphore.h>
#include <unistd.h>

#include <csignal>
#include <future>

#include "sharing_fixture.hpp"

namespace clgl::test {

inline cl_int status_of(const cl::Event& event) {
    return event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
}

/// An event callback, for a std::promise<cl_int>.
inline void CL_CALLBACK tell_status(cl_event /*event*/, cl_int status, void* promise) {
    // The waiter may destroy its promise as soon as the value is there.
    std::promise<cl_int>(std::move(*static_cast<std::promise<cl_int>*>(promise))).set_value(status);
}

/// Runs `work` on a thread that has no GL context.
template <typename Work>
void without_gl(Work work) {
    std::async(std::launch::async, work).get();
}

class Handover : public Sharing {
protected:
    struct Canvas {
        GLuint name;
        std::vector<cl::Memory> objects;
    };

    /// Above 16 KiB, so that a GPU does not copy it through the host.
    static constexpr int canvas_height = 2100;
    static constexpr size_t canvas_bytes = size_t{8} * canvas_height;

    Canvas make_canvas() {
        const GLuint name = make_texture(GL_TEXTURE_2D);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, canvas_height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                      Bytes(canvas_bytes).data());
        return {name, {share_texture(GL_TEXTURE_2D, name)}};
    }

    /// Has GL draw `value` into the canvas, without waiting for it.
    void draw(const Canvas& canvas, int value) const {
        const GlFramebuffer framebuffer(gl);
        gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
        gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas.name, 0);
        gl.Enable(GL_SCISSOR_TEST);
        gl.Scissor(0, 0, 1, 1);
        gl.ClearColor(static_cast<float>(value) / 255, 0, 0, 0);
        gl.Clear(GL_COLOR_BUFFER_BIT);
    }

    /// Has OpenCL copy the first pixel to the second, and returns the release's event.
    static cl::Event mirror(const cl::CommandQueue& on, const Canvas& canvas,
                            const std::vector<cl::Event>& after = {}) {
        const cl::Image2D image(canvas.objects[0](), true);
        cl::Event released;
        on.enqueueAcquireGLObjects(&canvas.objects, &after);
        on.enqueueCopyImage(image, image, {0, 0, 0}, {1, 0, 0}, {1, 1, 1});
        on.enqueueReleaseGLObjects(&canvas.objects, nullptr, &released);
        return released;
    }

    /// Has OpenCL write `value` into the second pixel.
    static cl::Event paint(const cl::CommandQueue& on, const Canvas& canvas, int value,
                           const std::vector<cl::Event>& after = {}) {
        const float level = static_cast<float>(value) / 255;
        cl::Event painted;
        on.enqueueFillImage(cl::Image2D(canvas.objects[0](), true), cl_float4{{level, level, level, level}},
                            {1, 0, 0}, {1, 1, 1}, &after, &painted);
        return painted;
    }

    [[nodiscard]] int mirrored(const Canvas& canvas) const {
        Bytes pixels(canvas_bytes);
        gl.BindTexture(GL_TEXTURE_2D, canvas.name);
        gl.GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        return pixels[4];
    }

    [[nodiscard]] bool runs_native_kernels() const {
        return (device.getInfo<CL_DEVICE_EXECUTION_CAPABILITIES>() & CL_EXEC_NATIVE_KERNEL) != 0;
    }

    /// Holds a queue back, as a long kernel would, until `finish_work_soon`. The thread that it blocks has no
    /// timeout, so the layer would stop waiting at once if it took a user event to be the cause.
    static cl::Event enqueue_work(const cl::CommandQueue& on) {
        sem_init(&work_, 0, 0);
        const auto work = [](void*) {
            while (sem_wait(&work_) != 0) {
            }
        };
        cl::Event event;
        on.enqueueNativeKernel(work, {nullptr, 0}, nullptr, nullptr, nullptr, &event);
        return event;
    }

    /// Ends that work a little later, from a signal handler, which the layer cannot foresee.
    static void finish_work_soon() {
        std::signal(SIGALRM, [](int) { sem_post(&work_); });
        ualarm(100'000, 0);
    }

private:
    static inline sem_t work_;
};

}  // namespace clgl::test
