// A hook for timing what the library does.
#pragma once

#include <chrono>
#include <clgl/opencl.hpp>

namespace clgl {

/// Its functions run inside the frame, so they must be quick, and must not throw.
class Observer {
public:
    using Clock = std::chrono::steady_clock;
    enum class Step {
        acquire,  ///< Waiting for GL, and passing an object to OpenCL.
        release,  ///< Passing it back.
        wait,     ///< Waiting until GL may use it.
    };

    virtual ~Observer() = default;
    /// The host spent this time in a step.
    virtual void on_step(Step step, Clock::time_point begin, Clock::time_point end) = 0;
    /// A Program enqueued a kernel at `queued`. Retain the event to read its profile later.
    virtual void on_kernel(const char* name, cl_event event, Clock::time_point queued) = 0;
};

}  // namespace clgl
