// A release on the GL thread must wait for its commands, unless that would keep the thread from setting a
// user event that they depend on.
#include "handover_fixture.hpp"

namespace clgl::test {
namespace {

using namespace std::chrono_literals;
using Events = std::vector<cl::Event>;

class UserEvent : public Handover {
protected:
    [[nodiscard]] cl::CommandQueue unordered_queue() const {
        return {context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};
    }
};

TEST_F(UserEvent, OneThatTheReleaseDoesNotDependOnIsIgnored) {
    if (!runs_native_kernels()) GTEST_SKIP() << "the device runs no native kernels";
    const Canvas canvas = make_canvas();
    const cl::CommandQueue other(context, device);
    cl::UserEvent idle(context);
    const Events only_idle{idle};
    other.enqueueMarkerWithWaitList(&only_idle);
    cl::UserEvent past(context);
    const Events only_past{past};
    queue.enqueueMarkerWithWaitList(&only_past);
    past.setStatus(CL_COMPLETE);
    // A command that is refused leaves its queue free.
    EXPECT_NE(clEnqueueCopyBuffer(queue(), nullptr, nullptr, 0, 0, 1, 1, &idle(), nullptr), CL_SUCCESS);

    acquire(canvas.objects[0]);
    enqueue_work(queue);
    paint(queue, canvas, 7);
    finish_work_soon();
    alarm(4);  // Not so soon: later than any release that depends on a user event would wait.
    release(canvas.objects[0]);
    EXPECT_EQ(mirrored(canvas), 7);
    idle.setStatus(CL_COMPLETE);
}

TEST_F(UserEvent, AnOutOfOrderQueueThatWaitsForOneNeverHoldsTheGlThread) {
    const Canvas canvas = make_canvas();
    const cl::CommandQueue unordered = unordered_queue();
    cl::UserEvent gate(context);
    const Events only_gate{gate};
    unordered.enqueueMarkerWithWaitList(&only_gate);
    draw(canvas, 3);
    mirror(unordered, canvas);
    gate.setStatus(CL_COMPLETE);
    EXPECT_EQ(mirrored(canvas), 3);
    unordered.finish();
}

TEST_F(UserEvent, AnOutOfOrderQueuePassesACommandThatWaitsForOne) {
    if (device.getInfo<CL_DEVICE_VENDOR>().starts_with("NVIDIA"))
        GTEST_SKIP() << "NVIDIA's queues pass no command";
    const Canvas canvas = make_canvas();
    const cl::CommandQueue unordered = unordered_queue();
    cl::UserEvent idle(context);
    const Events only_idle{idle};
    unordered.enqueueMarkerWithWaitList(&only_idle);
    for (int frame = 1; frame <= 20; ++frame) {
        draw(canvas, frame);
        EXPECT_EQ(status_of(mirror(unordered, canvas)), CL_COMPLETE);
        EXPECT_EQ(mirrored(canvas), frame);
    }
    draw(canvas, 99);
    gl.Finish();
    without_gl([&] { mirror(unordered, canvas).wait(); });
    EXPECT_EQ(mirrored(canvas), 99);
    cl::Event nothing;
    unordered.enqueueReleaseGLObjects(nullptr, nullptr, &nothing);
    nothing.wait();
    idle.setStatus(CL_COMPLETE);
    unordered.finish();
}

/// Each way would deadlock if the layer missed it.
TEST_F(UserEvent, TheGlThreadMaySetOneThatItsReleaseDependsOnInAnyWay) {
    const Canvas canvas = make_canvas();
    const cl::CommandQueue other(context, device);
    const cl::CommandQueue unordered = unordered_queue();
    const cl::Buffer plain(context, CL_MEM_READ_WRITE, 4);
    const auto fill = [&](const cl::CommandQueue& on, const Events& after) {
        cl::Event filled;
        on.enqueueFillBuffer(plain, cl_int{}, 0, 4, &after, &filled);
        return Events{filled};
    };
    const auto all_before = [](const cl::CommandQueue& on) {
        cl::Event marker;
        clEnqueueMarker(on(), &marker());
        return Events{marker};
    };
    struct Way {
        const char* name;
        const cl::CommandQueue& on;
        std::function<Events(const Events&)> hold;  ///< Returns the release's wait list.
    };
    const std::vector<Way> ways{
        {"its own wait list", queue, [&](const Events& gate) { return gate; }},
        {"an earlier command", queue, [&](const Events& gate) { return fill(queue, gate), Events{}; }},
        {"another queue", queue, [&](const Events& gate) { return fill(other, gate), fill(other, {}); }},
        {"two other queues", queue, [&](const Events& gate) { return fill(other, fill(unordered, gate)); }},
        {"a marker", queue, [&](const Events& gate) { return fill(unordered, gate), all_before(unordered); }},
        {"a barrier", unordered,
         [&](const Events& gate) { return fill(unordered, gate), clEnqueueBarrier(unordered()), Events{}; }},
        {"clEnqueueWaitForEvents", unordered,
         [&](const Events& gate) { return clEnqueueWaitForEvents(unordered(), 1, &gate[0]()), Events{}; }},
        {"a command on the object", unordered,
         [&](const Events& gate) {
             const cl::Image2D image(canvas.objects[0](), true);
             unordered.enqueueCopyImageToBuffer(image, plain, {0, 0, 0}, {1, 1, 1}, 0, &gate);
             return Events{};
         }},
        {"an acquire of nothing", queue,
         [&](const Events& gate) { return queue.enqueueAcquireGLObjects(nullptr, &gate), Events{}; }}};
    for (int frame = 0; const Way& way : ways) {
        SCOPED_TRACE(way.name);
        cl::UserEvent gate(context);
        cl::Event released;
        way.on.enqueueAcquireGLObjects(&canvas.objects);
        paint(way.on, canvas, ++frame).wait();
        const Events after = way.hold({gate});
        way.on.enqueueReleaseGLObjects(&canvas.objects, &after, &released);
        EXPECT_GT(status_of(released), CL_COMPLETE);
        gate.setStatus(CL_COMPLETE);
        EXPECT_EQ(mirrored(canvas), frame);
        for (const cl::CommandQueue& each : {queue, other, unordered}) each.finish();
    }
}

TEST_F(UserEvent, AnAcquireBehindTwoSeesWhatGlDrewBeforeTheLast) {
    const Canvas canvas = make_canvas();
    for (int frame = 1; frame <= 20; ++frame) {
        cl::UserEvent first(context);
        cl::UserEvent second(context);
        mirror(queue, canvas, {first, second});
        first.setStatus(CL_COMPLETE);
        draw(canvas, frame);
        gl.Finish();
        second.setStatus(CL_COMPLETE);
        ASSERT_EQ(mirrored(canvas), frame);
    }
}

TEST_F(UserEvent, TheReleaseWaitsForAnotherThreadEvenAfterTheGlThreadSetItsOwn) {
    const Canvas canvas = make_canvas();
    for (int frame = 1; frame <= 4; ++frame) {
        cl::UserEvent gate(context);
        const bool own = frame % 2 == 1;
        std::jthread other;
        if (!own) {
            other = std::jthread([&] {
                std::this_thread::sleep_for(30ms);
                gate.setStatus(CL_COMPLETE);
            });
        }
        draw(canvas, frame);
        mirror(queue, canvas, {gate});
        if (own) gate.setStatus(CL_COMPLETE);
        EXPECT_EQ(mirrored(canvas), frame);
    }
}

TEST_F(UserEvent, AThreadThatSetsOneAfterTheReleaseHasReturnedWaitsInItsPlace) {
    if (!runs_native_kernels()) GTEST_SKIP() << "the device runs no native kernels";
    const Canvas canvas = make_canvas();
    cl::UserEvent gate(context);
    acquire(canvas.objects[0]);
    paint(queue, canvas, 6, {gate});
    enqueue_work(queue);
    release(canvas.objects[0]);
    finish_work_soon();
    without_gl([&] { gate.setStatus(CL_COMPLETE); });
    EXPECT_EQ(mirrored(canvas), 6);
}

TEST_F(UserEvent, ACallbackThatSetsOneDoesNotWait) {
    if (!runs_native_kernels()) GTEST_SKIP() << "the device runs no native kernels";
    const Canvas canvas = make_canvas();
    cl::UserEvent gate(context);
    acquire(canvas.objects[0]);
    paint(queue, canvas, 6, {gate});
    enqueue_work(queue);
    release(canvas.objects[0]);
    cl::UserEvent trigger(context);
    trigger.setCallback(
        CL_COMPLETE,
        [](cl_event, cl_int, void* event) {
            clSetUserEventStatus(static_cast<cl_event>(event), CL_COMPLETE);
        },
        gate());
    trigger.setStatus(CL_COMPLETE);  // It would never return.
    finish_work_soon();
    queue.finish();
    EXPECT_EQ(mirrored(canvas), 6);
}

TEST_F(UserEvent, OneThatFailsEndsTheReleaseWhicheverThreadSetsIt) {
    for (const bool own : {true, false}) {
        const Canvas canvas = make_canvas();
        const cl::CommandQueue doomed(context, device);
        const cl::UserEvent gate(context);
        const auto fail = [&] { clSetUserEventStatus(gate(), -1); };
        std::jthread other;
        cl::Event released;
        draw(canvas, 1);
        doomed.enqueueAcquireGLObjects(&canvas.objects);
        doomed.finish();
        if (!own) {
            other = std::jthread([&] {
                std::this_thread::sleep_for(200ms);
                fail();
            });
        }
        const cl_int result =
            clEnqueueReleaseGLObjects(doomed(), 1, &canvas.objects[0](), 1, &gate(), &released());
        if (own) fail();
        // Not every driver passes a failure on: Intel's CPU runtime completes its own commands behind one.
        if (result == CL_SUCCESS) {
            EXPECT_TRUE(eventually([&] { return status_of(released) <= CL_COMPLETE; }));
        }
        EXPECT_EQ(clEnqueueAcquireGLObjects(queue(), 1, &canvas.objects[0](), 1, &gate(), nullptr),
                  CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        draw(canvas, 2);
        mirror(queue, canvas);
        EXPECT_EQ(mirrored(canvas), 2) << "a later frame";
    }
}

}  // namespace
}  // namespace clgl::test
