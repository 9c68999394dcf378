// Acquire and release: their errors, events, wait lists, fences and threads.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include <thread>

#include "sharing_fixture.hpp"

namespace clgl::test {
namespace {

/// A small texture that GL clears and OpenCL writes, each pixel a counter.
class Handover : public Sharing {
protected:
    struct Canvas {
        GLuint name;
        std::vector<cl::Memory> objects;
    };

    Canvas make_canvas() {
        const GLuint name = make_texture(GL_TEXTURE_2D);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, Bytes(8).data());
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

    [[nodiscard]] int mirrored(const Canvas& canvas) const {
        Bytes pixels(8);
        gl.BindTexture(GL_TEXTURE_2D, canvas.name);
        gl.GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        return pixels[4];
    }
};

TEST_F(Handover, TheGlThreadNeedsNoWaitsInEitherKindOfQueue) {
    const Canvas canvas = make_canvas();
    const cl::CommandQueue unordered(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    for (int frame = 1; frame <= 100; ++frame) {
        draw(canvas, frame);
        mirror(frame <= 50 ? queue : unordered, canvas);
        ASSERT_EQ(mirrored(canvas), frame);
    }
}

TEST_F(Handover, EventsNameTheirCommandsAndAreProfiled) {
    const Canvas canvas = make_canvas();
    cl::Event acquired;
    cl::Event released;
    cl::Event empty;
    queue.enqueueAcquireGLObjects(&canvas.objects, nullptr, &acquired);
    queue.enqueueReleaseGLObjects(&canvas.objects, nullptr, &released);
    EXPECT_EQ(released.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE);
    queue.enqueueAcquireGLObjects(nullptr, nullptr, &empty);
    for (const auto& [event, command] : {std::pair(acquired, CL_COMMAND_ACQUIRE_GL_OBJECTS),
                                         std::pair(released, CL_COMMAND_RELEASE_GL_OBJECTS),
                                         std::pair(empty, CL_COMMAND_ACQUIRE_GL_OBJECTS)}) {
        event.wait();
        EXPECT_EQ(event.getInfo<CL_EVENT_COMMAND_TYPE>(), static_cast<cl_command_type>(command));
        EXPECT_EQ(event.getInfo<CL_EVENT_COMMAND_QUEUE>(), queue);
        EXPECT_LE(event.getProfilingInfo<CL_PROFILING_COMMAND_START>(),
                  event.getProfilingInfo<CL_PROFILING_COMMAND_END>());
    }
    acquired = released = cl::Event();
    queue.enqueueMarkerWithWaitList(nullptr, &empty);  // Likely at the address of one of those.
    EXPECT_EQ(empty.getInfo<CL_EVENT_COMMAND_TYPE>(), cl_command_type{CL_COMMAND_MARKER});
}

TEST_F(Handover, BadArgumentsAreRefused) {
    const Canvas canvas = make_canvas();
    const cl_mem* shared = &canvas.objects[0]();
    const cl::Buffer plain(context, CL_MEM_READ_WRITE, 4);
    cl_mem no_memory = nullptr;
    cl_event no_event = nullptr;
    for (const auto enqueue : {clEnqueueAcquireGLObjects, clEnqueueReleaseGLObjects}) {
        EXPECT_EQ(enqueue(queue(), 0, nullptr, 0, nullptr, nullptr), CL_SUCCESS);
        EXPECT_EQ(enqueue(queue(), 0, shared, 0, nullptr, nullptr), CL_INVALID_VALUE);
        EXPECT_EQ(enqueue(queue(), 1, nullptr, 0, nullptr, nullptr), CL_INVALID_VALUE);
        EXPECT_EQ(enqueue(nullptr, 1, shared, 0, nullptr, nullptr), CL_INVALID_COMMAND_QUEUE);
        EXPECT_EQ(enqueue(queue(), 1, &no_memory, 0, nullptr, nullptr), CL_INVALID_MEM_OBJECT);
        EXPECT_EQ(enqueue(queue(), 1, &plain(), 0, nullptr, nullptr), CL_INVALID_GL_OBJECT);
        EXPECT_EQ(enqueue(queue(), 1, shared, 1, nullptr, nullptr), CL_INVALID_EVENT_WAIT_LIST);
        EXPECT_EQ(enqueue(queue(), 1, shared, 0, &no_event, nullptr), CL_INVALID_EVENT_WAIT_LIST);
        EXPECT_EQ(enqueue(queue(), 1, shared, 1, &no_event, nullptr), CL_INVALID_EVENT_WAIT_LIST);
    }
}

TEST_F(Handover, TheGlThreadMaySetItsOwnUserEventLater) {
    const Canvas canvas = make_canvas();
    for (int frame = 1; frame <= 20; ++frame) {
        cl::UserEvent gate(context);
        const cl::Event released = mirror(queue, canvas, {gate});
        EXPECT_NE(released.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE);
        draw(canvas, frame);
        gl.Finish();
        gate.setStatus(CL_COMPLETE);
        ASSERT_EQ(mirrored(canvas), frame);
    }
}

TEST_F(Handover, TheGlThreadWaitsForAnotherThreadsUserEvent) {
    const Canvas canvas = make_canvas();
    cl::UserEvent gate(context);
    const std::jthread other([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        gate.setStatus(CL_COMPLETE);
    });
    draw(canvas, 9);
    mirror(queue, canvas, {gate});
    EXPECT_EQ(mirrored(canvas), 9);
}

TEST_F(Handover, AFailedUserEventEndsTheAcquire) {
    const Canvas canvas = make_canvas();
    const std::vector<cl::Event> gates{cl::UserEvent(context)};
    cl::Event acquired;
#ifdef __SANITIZE_ADDRESS__
    const __lsan::ScopedDisabler known_leak;  // PoCL 3.1 never runs the callback of an event that fails.
#endif
    queue.enqueueAcquireGLObjects(&canvas.objects, &gates, &acquired);
    clSetUserEventStatus(gates[0](), -1);
    // Not every driver passes a failure on: Intel's CPU runtime completes its own commands behind one.
    EXPECT_TRUE(
        eventually([&] { return acquired.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() <= CL_COMPLETE; }));
    clFinish(queue());
    queue = cl::CommandQueue();
}

TEST_F(Handover, AFenceOrdersAThreadWithoutGl) {
    const Canvas canvas = make_canvas();
    for (int frame = 1; frame <= 20; ++frame) {
        draw(canvas, frame);
        GLsync sync = gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        const cl::Event fence(clCreateEventFromGLsyncKHR(context(), sync, &status));
        ASSERT_EQ(status, CL_SUCCESS);
        gl.DeleteSync(sync);
        EXPECT_EQ(fence.getInfo<CL_EVENT_COMMAND_TYPE>(),
                  cl_command_type{CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR});
        EXPECT_EQ(fence.getInfo<CL_EVENT_COMMAND_QUEUE>()(), nullptr);
        EXPECT_EQ(clSetUserEventStatus(fence(), CL_COMPLETE), CL_INVALID_EVENT);
        std::thread([&] { mirror(queue, canvas, {fence}).wait(); }).join();
        ASSERT_EQ(mirrored(canvas), frame);
    }
    EXPECT_EQ(clCreateEventFromGLsyncKHR(context(), nullptr, &status), nullptr);
    EXPECT_EQ(status, CL_INVALID_GL_OBJECT);
}

TEST_F(Handover, SeveralThreadsWithoutGlShareAtOnce) {
    std::vector<GLuint> names(4);
    for (GLuint& name : names) name = make_buffer(Bytes(1));
    gl.Finish();
    std::vector<std::jthread> threads;
    threads.reserve(names.size());
    for (const GLuint name : names) {
        threads.emplace_back([&, name] {
            const cl::CommandQueue own(context, device);
            for (int round = 0; round < 50; ++round) {
                const cl::BufferGL shared(context, CL_MEM_READ_WRITE, name);
                const std::vector<cl::Memory> objects{shared};
                unsigned char count = 0;
                own.enqueueAcquireGLObjects(&objects);
                own.enqueueReadBuffer(shared, CL_TRUE, 0, 1, &count);
                own.enqueueFillBuffer(shared, ++count, 0, 1);
                own.enqueueReleaseGLObjects(&objects);
                own.finish();
            }
        });
    }
    threads.clear();
    for (const GLuint name : names) EXPECT_EQ(buffer_contents(name, 1), Bytes{50});
}

}  // namespace
}  // namespace clgl::test
