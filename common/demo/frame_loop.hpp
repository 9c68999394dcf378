// The one frame loop. It does not know which strategy or scene it runs, nor whether there is a window.
#pragma once

#include <deque>
#include <functional>

#include "display.hpp"
#include "frame_clock.hpp"
#include "frame_timer.hpp"

namespace clgl {

/// One for the least latency under vsync; otherwise as many as make it faster.
int default_frames_in_flight(const Gl& gl, bool vsync);

struct FrameHooks {
    /// Is told the index of each frame, once that is in the framebuffer and before the overlay.
    std::function<void(int)> on_frame;
    /// Draws over each frame, just before the swap.
    std::function<void()> overlay;
    Trace* trace = nullptr;
};

class FrameLoop {
public:
    FrameLoop(Display& display, Session& session, Scene& scene, FrameClock& frame_clock, FrameTimer& timer,
              FrameHooks hooks = {});

    /// Starts as many frames as there is room for, and shows the oldest. False once all are shown.
    bool step();
    /// Shows the frames in flight, and waits until both APIs are idle.
    void drain();
    /// Computes the last moment afresh and shows it: for changes made while paused. It is not timed.
    void repeat();
    /// Draws the last frame and the overlay again, and leaves them in the framebuffer.
    void redraw();

    [[nodiscard]] Size size() const { return display_.canvas().size; }
    /// The most frames that have been started and not yet shown. A strategy may use fewer than it has room
    /// for.
    [[nodiscard]] int most_in_flight() const { return most_in_flight_; }

private:
    void start_frame();
    void show_oldest();
    void time_gl(const char* name, int frame, double Phases::*phase, const auto& work);

    Display& display_;
    Session& session_;
    Scene& scene_;
    FrameClock& frame_clock_;
    FrameTimer& timer_;
    FrameHooks hooks_;
    std::deque<Frame> in_flight_;
    int most_in_flight_ = 1;
    Size newest_size_;  ///< Empty where the newest frame must be computed again.
};

}  // namespace clgl
