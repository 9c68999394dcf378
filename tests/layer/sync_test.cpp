// Acquire and release: their errors, events, wait lists, fences and threads.
#include <thread>

#include "handover_fixture.hpp"

namespace clgl::test {
namespace {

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

TEST_F(Handover, AFencesEventWorksInEveryCallThatTakesOne) {
    const Canvas canvas = make_canvas();
    const auto fence = [&] {
        GLsync sync = gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        cl::Event event(clCreateEventFromGLsyncKHR(context(), sync, &status));
        gl.DeleteSync(sync);
        return std::vector{event};
    };
    auto events = fence();
    EXPECT_EQ(clEnqueueWaitForEvents(queue(), 1, &events[0]()), CL_SUCCESS);
    EXPECT_EQ(clEnqueueWaitForEvents(queue(), 0, nullptr), CL_INVALID_VALUE);
    queue.enqueueMarkerWithWaitList(&(events = fence()));
    queue.enqueueBarrierWithWaitList(&(events = fence()));
    queue.enqueueAcquireGLObjects(&canvas.objects, &(events = fence()));
    queue.enqueueFillImage(cl::Image2D(canvas.objects[0](), true), cl_float4{{1, 1, 1, 1}}, {1, 0, 0},
                           {1, 1, 1}, &(events = fence()));
    queue.enqueueReleaseGLObjects(&canvas.objects, &(events = fence()));
    EXPECT_EQ(mirrored(canvas), 255);
    std::promise<cl_int> called;
    std::future<cl_int> told = called.get_future();
    fence()[0].setCallback(CL_COMPLETE, tell_status, &called);
    EXPECT_EQ(told.get(), CL_COMPLETE);
    EXPECT_EQ(fence()[0].wait(), CL_SUCCESS);
}

TEST_F(Handover, ACopyThatFailsOffTheGlThreadFailsItsEvent) {
    for (const bool before_acquire : {true, false}) {
        const Canvas canvas = make_canvas();
        const Bytes redefined(64, 7);
        const auto redefine = [&] {
            gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, redefined.data());
            gl.Finish();
        };
        cl::Event acquired;
        cl::Event released;
        if (before_acquire) redefine();
        without_gl([&] { queue.enqueueAcquireGLObjects(&canvas.objects, nullptr, &acquired); });
        queue.finish();
        if (!before_acquire) redefine();
        without_gl([&] { queue.enqueueReleaseGLObjects(&canvas.objects, nullptr, &released); });
        std::promise<cl_int> called;
        std::future<cl_int> told = called.get_future();
        released.setCallback(CL_COMPLETE, tell_status, &called);

        EXPECT_EQ(clWaitForEvents(1, &released()), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        EXPECT_EQ(status_of(acquired), before_acquire ? CL_INVALID_GL_OBJECT : CL_COMPLETE);
        EXPECT_EQ(status_of(released), CL_INVALID_GL_OBJECT);
        EXPECT_EQ(told.get(), CL_INVALID_GL_OBJECT);
        Bytes pixels(64);
        gl.GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        EXPECT_EQ(pixels, redefined);
    }
}

TEST_F(Handover, AFailedAcquireIsNotCopiedBack) {
    const Canvas canvas = make_canvas();
    const auto define = [&](int width) {
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, canvas_height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                      Bytes(2 * canvas_bytes, 7).data());
        gl.Finish();
    };
    define(3);
    testing::internal::CaptureStderr();
    without_gl([&] { acquire(canvas.objects[0]); });
    queue.finish();
    EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("-60")) << "no event could tell";
    define(2);
    EXPECT_EQ(clEnqueueReleaseGLObjects(queue(), 1, &canvas.objects[0](), 0, nullptr, nullptr),
              CL_INVALID_GL_OBJECT);
    EXPECT_EQ(mirrored(canvas), 7);
}

TEST_F(Handover, OneDeletedObjectDoesNotLoseTheOthersResults) {
    const Canvas gone = make_canvas();
    const Canvas kept = make_canvas();
    const std::vector both{gone.objects[0], kept.objects[0]};
    queue.enqueueAcquireGLObjects(&both);
    for (const Canvas& canvas : {gone, kept}) paint(queue, canvas, 5);
    textures.erase(textures.begin());
    EXPECT_EQ(clEnqueueReleaseGLObjects(queue(), 2, &both[0](), 0, nullptr, nullptr), CL_INVALID_GL_OBJECT);
    EXPECT_EQ(mirrored(kept), 5);
}

TEST_F(Handover, AProgramThatNeverAcquiresStillGetsItsPixels) {
    const Canvas canvas = make_canvas();
    const cl::Image2D image(canvas.objects[0](), true);
    const cl::CommandQueue unordered(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    for (int frame = 1; frame <= 4; ++frame) {
        draw(canvas, frame);
        (frame <= 2 ? queue : unordered).enqueueCopyImage(image, image, {0, 0, 0}, {1, 0, 0}, {1, 1, 1});
        EXPECT_EQ(mirrored(canvas), frame);
    }
    size_t pitch = 0;
    draw(canvas, 8);
    auto* mapped = static_cast<unsigned char*>(queue.enqueueMapImage(
        image, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, {0, 0, 0}, {2, 1, 1}, &pitch, nullptr));
    mapped[4] = mapped[0];
    queue.enqueueUnmapMemObject(image, mapped);
    EXPECT_EQ(mirrored(canvas), 8);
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
