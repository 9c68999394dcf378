// Each of the layer's waits, finishes and fences has a test that fails without it.
#include <CL/cl_icd.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "gl_monitor.hpp"
#include "handover_fixture.hpp"

namespace clgl::test {
namespace {

/// The monitor comes first, to be there when the contexts are made.
class GlWaits : private GlMonitor, public Handover {
protected:
    using GlMonitor::all_complete;
    using GlMonitor::memory_barriers;

    void TearDown() override {
        EXPECT_EQ(races(), 0);
        Handover::TearDown();
    }

    /// `mirror`, with no event.
    void mirror_quietly(const Canvas& canvas) const {
        const cl::Image2D image(canvas.objects[0](), true);
        acquire(image);
        queue.enqueueCopyImage(image, image, {0, 0, 0}, {1, 0, 0}, {1, 1, 1});
        release(image);
    }
};

/// Makes another context of the same share group current, for its lifetime.
class SecondContext {
public:
    explicit SecondContext(EGLint profile = EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT) {
        const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                               3,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               3,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               profile,
                                               EGL_NONE};
        second_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, first_, attributes.data());
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, second_);
    }
    SecondContext(const SecondContext&) = delete;
    SecondContext& operator=(const SecondContext&) = delete;
    ~SecondContext() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, first_);
        eglDestroyContext(display_, second_);
    }

    [[nodiscard]] cl_context_properties handle() const {
        return reinterpret_cast<cl_context_properties>(second_);
    }

private:
    EGLDisplay display_ = eglGetCurrentDisplay();
    EGLContext first_ = eglGetCurrentContext();
    EGLContext second_;
};

TEST_F(GlWaits, AnyWaitForAReleaseCompletesItForOtherContexts) {
    const Canvas canvas = make_canvas();
    mirror_quietly(canvas);
    EXPECT_FALSE(all_complete()) << "the program's own context made the copy, and need not wait";
    queue.finish();
    EXPECT_TRUE(all_complete());

    mirror_quietly(canvas);
    without_gl([&] { queue.finish(); });
    EXPECT_TRUE(all_complete());

    mirror_quietly(canvas);
    cl::Event marker;
    queue.enqueueMarkerWithWaitList(nullptr, &marker);
    marker.wait();
    EXPECT_TRUE(all_complete());

    EXPECT_EQ(status_of(mirror(queue, canvas)), CL_COMPLETE);
    EXPECT_TRUE(all_complete());
}

TEST_F(GlWaits, AnotherThreadMayTakeOverRightAfterARelease) {
    const Canvas canvas = make_canvas();
    draw(canvas, 3);
    mirror_quietly(canvas);
    without_gl([&] { mirror_quietly(canvas); });
    queue.finish();
    EXPECT_EQ(mirrored(canvas), 3);
}

TEST_F(GlWaits, AReleaseThatPartlyFailsCompletesTheRest) {
    const std::vector both{make_canvas().objects[0], make_canvas().objects[0]};
    queue.enqueueAcquireGLObjects(&both);
    textures.pop_back();
    gl.Finish();
    cl::Event released;
    without_gl([&] { queue.enqueueReleaseGLObjects(&both, nullptr, &released); });
    EXPECT_NE(clWaitForEvents(1, &released()), CL_SUCCESS);
    EXPECT_TRUE(all_complete());
}

TEST_F(GlWaits, AnAcquireFollowsDrawsAndShaderStores) {
    const Canvas canvas = make_canvas();
    draw(canvas, 1);
    acquire(canvas.objects[0]);
    EXPECT_TRUE(memory_barriers() > 0 || gl.VERSION_4_2 == 0);
    EXPECT_TRUE(all_complete() || !gl.is_software())
        << "a draw may be reading a buffer that is shared in place";
    release(canvas.objects[0]);
}

TEST_F(GlWaits, ASecondContextOfTheShareGroupNeedsNoWaits) {
    const Canvas canvas = make_canvas();
    const SecondContext second;
    GLuint framebuffer = 0;  // It goes with the second context.
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.FramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, canvas.name, 0);
    gl.Clear(GL_COLOR_BUFFER_BIT);
    acquire(canvas.objects[0]);
    if (runs_native_kernels()) {
        enqueue_work(queue);
        finish_work_soon();
    }
    paint(queue, canvas, 4);
    release(canvas.objects[0]);
    EXPECT_EQ(mirrored(canvas), 4);
}

TEST_F(GlWaits, AnAcquireBehindAUserEventFollowsEarlierDraws) {
    const Canvas canvas = make_canvas();
    cl::UserEvent gate(context);
    draw(canvas, 5);
    mirror(queue, canvas, {gate});
    gate.setStatus(CL_COMPLETE);
    EXPECT_EQ(mirrored(canvas), 5);
}

TEST_F(GlWaits, AFencesEventCompletesOnlyAfterTheFence) {
    const Canvas canvas = make_canvas();
    draw(canvas, 6);
    GLsync sync = gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    cl::Event(clCreateEventFromGLsyncKHR(context(), sync, &status)).wait();
    EXPECT_TRUE(all_complete());
    gl.DeleteSync(sync);
}

TEST_F(Handover, LegacyPixelStateAndDisplayListsLeaveTheCopiesAlone) {
    const Canvas plain = make_canvas();
    draw(plain, 40);
    gl.Finish();
    const SecondContext legacy(EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
    if (legacy.handle() == 0) GTEST_SKIP() << "the driver has no compatibility profile";
    Properties list = properties();
    list[1] = legacy.handle();
    context = cl::Context(device, list.data());
    queue = cl::CommandQueue(context, device);
    const Canvas canvas{plain.name, {share_texture(GL_TEXTURE_2D, plain.name)}};
    const auto pixel_transfer =
        reinterpret_cast<void (*)(GLenum, GLfloat)>(eglGetProcAddress("glPixelTransferf"));
    constexpr GLenum red_scale = 0x0D14;
    for (const int scale : {2, 1}) {
        pixel_transfer(red_scale, static_cast<GLfloat>(scale));
        mirror(queue, canvas);
        EXPECT_EQ(gl.integer(red_scale), scale);
        pixel_transfer(red_scale, 1);
        EXPECT_EQ(mirrored(canvas), 40);
    }
    constexpr GLenum compile_only = 0x1300;
    reinterpret_cast<void (*)(GLuint, GLenum)>(eglGetProcAddress("glNewList"))(1, compile_only);
    acquire(canvas.objects[0]);
    paint(queue, canvas, 41);
    release(canvas.objects[0]);
    eglGetProcAddress("glEndList")();
    EXPECT_EQ(mirrored(canvas), 41);
    EXPECT_EQ(gl.GetError(), GL_NO_ERROR);
}

class ClWaits : public Handover {
protected:
    void SetUp() override {
        Handover::SetUp();
        if (!runs_native_kernels()) GTEST_SKIP() << "the device runs no native kernels";
        other = cl::CommandQueue(context, device);
        unordered = cl::CommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    }

    cl::CommandQueue other;
    cl::CommandQueue unordered;
};

TEST_F(ClWaits, AReleaseThatCopiesNothingStillWaitsForTheKernelsThatRead) {
    const cl::Buffer shared = share_buffer(make_buffer(Bytes(4)), CL_MEM_READ_ONLY);
    acquire(shared);
    const cl::Event reading = enqueue_work(queue);
    finish_work_soon();
    release(shared);
    EXPECT_EQ(status_of(reading), CL_COMPLETE);
}

TEST_F(ClWaits, AnAcquireReadsGlOnlyAfterItsWaitList) {
    if (gl.ARB_buffer_storage == 0) GTEST_SKIP() << "GL has no persistently mapped buffers";
    constexpr GLsizeiptr size = 20'001;
    constexpr GLbitfield flags = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const GLuint name = make_buffer({});
    gl.BufferStorage(GL_ARRAY_BUFFER, size, Bytes(size).data(), flags);
    void* mapped = gl.MapBufferRange(GL_ARRAY_BUFFER, 0, size, flags);
    const std::vector<cl::Memory> objects{share_buffer(name)};
    const cl::Buffer source(context, cl_mem_flags{CL_MEM_COPY_HOST_PTR}, size_t{1}, Bytes{9}.data());
    std::vector<cl::Event> written(1);
    enqueue_work(other);
    other.enqueueReadBuffer(source, CL_FALSE, 0, 1, mapped, nullptr, written.data());
    finish_work_soon();
    queue.enqueueAcquireGLObjects(&objects, &written);
    unsigned char seen = 0;
    queue.enqueueReadBuffer(cl::Buffer(objects[0](), true), CL_TRUE, 0, 1, &seen);
    queue.enqueueReleaseGLObjects(&objects);
    EXPECT_EQ(seen, 9);
}

TEST_F(ClWaits, InAnOutOfOrderQueueCommandsFollowAnAcquireThatHasNoEvent) {
    const Canvas canvas = make_canvas();
    draw(canvas, 2);
    gl.Finish();
    const std::vector work{enqueue_work(other)};
    finish_work_soon();
    without_gl([&] { mirror(unordered, canvas, work).wait(); });
    EXPECT_EQ(mirrored(canvas), 2);
}

TEST_F(ClWaits, InAnOutOfOrderQueueAReleaseFollowsEvenACommandThatTheLayerMissed) {
    const Canvas canvas = make_canvas();
    unordered.enqueueAcquireGLObjects(&canvas.objects);
    unordered.finish();
    const cl::Event work = enqueue_work(other);
    const cl_icd_dispatch& driver = **reinterpret_cast<cl_icd_dispatch**>(unordered());
    const std::array<size_t, 3> origin{1, 0, 0};
    const std::array<size_t, 3> region{1, 1, 1};
    const Bytes pixel(4, 9);
    ASSERT_EQ(driver.clEnqueueWriteImage(unordered(), canvas.objects[0](), CL_FALSE, origin.data(),
                                         region.data(), 0, 0, pixel.data(), 1, &work(), nullptr),
              CL_SUCCESS);
    finish_work_soon();
    unordered.enqueueReleaseGLObjects(&canvas.objects);
    EXPECT_EQ(mirrored(canvas), 9);
    unordered.finish();
}

TEST_F(ClWaits, ASecondObjectsAcquireFollowsTheFirstOnesCopyInAnotherQueue) {
    const Canvas first = make_canvas();
    const Canvas second{first.name, {share_texture(GL_TEXTURE_2D, first.name)}};
    draw(first, 8);
    gl.Finish();
    enqueue_work(other);
    without_gl([&] { other.enqueueAcquireGLObjects(&first.objects); });
    finish_work_soon();
    mirror(queue, second);
    EXPECT_EQ(mirrored(second), 8);
    other.finish();
}

TEST_F(ClWaits, AReleasesEventWaitsForAllItsWork) {
    const Canvas canvas = make_canvas();
    acquire(canvas.objects[0]);
    enqueue_work(queue);
    paint(queue, canvas, 7);
    cl::Event released;
    without_gl([&] { queue.enqueueReleaseGLObjects(&canvas.objects, nullptr, &released); });
    finish_work_soon();
    released.wait();
    EXPECT_EQ(mirrored(canvas), 7);
}

}  // namespace
}  // namespace clgl::test
