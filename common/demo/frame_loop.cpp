#include "frame_loop.hpp"

#include <algorithm>

#include "cl_errors.hpp"
#include "trace.hpp"

namespace clgl {

int default_frames_in_flight(const Gl& gl, bool vsync) {
    if (vsync) return 1;
    // A software renderer draws at once, so a third frame would only crowd the cache.
    return gl.is_software() ? 2 : 3;
}

FrameLoop::FrameLoop(Display& display, Session& session, Scene& scene, FrameClock& frame_clock,
                     FrameTimer& timer, FrameHooks hooks)
    : display_(display),
      session_(session),
      scene_(scene),
      frame_clock_(frame_clock),
      timer_(timer),
      hooks_(std::move(hooks)) {}

void FrameLoop::time_gl(const char* name, int frame, double Phases::*phase, const auto& work) {
    // A software renderer would put its drawing off until the overlay or the swap waits for it, and have
    // it booked to them. Made to draw at once, it can be timed by the host's clock.
    const bool draws_at_once = display_.window() != nullptr && display_.gl().is_software();
    const auto finished_work = [&] {
        work();
        if (draws_at_once) display_.gl().Finish();
    };
    if (hooks_.trace == nullptr || !hooks_.trace->recording()) return timer_.time(name, phase, finished_work);

    const std::uint64_t copied_before = session_.bytes_copied();
    if (!draws_at_once) hooks_.trace->begin_gl(name, frame);
    const auto begin = Trace::Clock::now();
    timer_.time(name, phase, finished_work);
    const std::uint64_t copied = session_.bytes_copied() - copied_before;
    if (draws_at_once) {
        hooks_.trace->add({Trace::Track::opengl, name, frame, begin, Trace::Clock::now(), copied});
    } else {
        hooks_.trace->end_gl(copied);
    }
}

bool FrameLoop::step() {
    // A resize reallocates, so the frames of the old size go out first.
    if (newest_size_ != display_.canvas().size) drain();

    // Asked afresh each time, because a scene that swaps two pictures has another output after each frame.
    const auto has_room = [this] { return scene_.output() != nullptr && scene_.output()->wants_frame(); };
    while (!frame_clock_.at_end() && (in_flight_.empty() || has_room())) start_frame();
    if (in_flight_.empty()) return false;
    most_in_flight_ = std::max(most_in_flight_, static_cast<int>(in_flight_.size()));
    show_oldest();
    return true;
}

void FrameLoop::start_frame() {
    const Frame& frame = in_flight_.emplace_back(frame_clock_.next(display_.canvas().size));
    timer_.begin_enqueue(frame.index);
    time_gl("render input", frame.index, &Phases::present, [&] { scene_.render_input(frame); });
    timer_.time("enqueue", nullptr, [&] { scene_.enqueue(frame); });  // Acquire, kernels, release.
    newest_size_ = frame.size;
}

void FrameLoop::show_oldest() {
    const int index = in_flight_.front().index;
    in_flight_.pop_front();
    timer_.begin_present();
    if (Shared* output = scene_.output()) output->advance();

    const Canvas canvas = display_.canvas();
    canvas.bind();
    time_gl("draw", index, &Phases::present, [&] { scene_.draw(canvas); });
    if (hooks_.on_frame) hooks_.on_frame(index);
    if (hooks_.overlay) time_gl("overlay", index, &Phases::overlay, hooks_.overlay);
    timer_.time("swap", &Phases::present, [&] {
        display_.swap();
        // A run is over only when GL has really drawn its last frame.
        if (frame_clock_.at_end() && in_flight_.empty()) display_.gl().Finish();
    });
    timer_.end_present(session_.bytes_copied());
}

void FrameLoop::drain() {
    while (!in_flight_.empty()) show_oldest();
    check_cl("clFinish", clFinish(session_.queue()));
    timer_.flush();
}

void FrameLoop::repeat() {
    newest_size_ = {};
    redraw();
    display_.swap();
}

void FrameLoop::redraw() {
    const Canvas canvas = display_.canvas();
    if (std::exchange(newest_size_, canvas.size) != canvas.size) {
        drain();
        const Frame frame = frame_clock_.repeat(canvas.size);
        scene_.render_input(frame);
        scene_.enqueue(frame);
        if (Shared* output = scene_.output()) output->advance();
    }
    canvas.bind();
    scene_.draw(canvas);
    if (hooks_.overlay) hooks_.overlay();
}

}  // namespace clgl
