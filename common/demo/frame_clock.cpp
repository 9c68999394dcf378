#include "frame_clock.hpp"

#include <algorithm>
#include <utility>

namespace clgl {

void FrameClock::add_input(const Pointer& pointer) {
    pointer_ = {pointer.x,
                pointer.y,
                pointer.down,
                pointer_.drag_x + pointer.drag_x,
                pointer_.drag_y + pointer.drag_y,
                pointer_.wheel + pointer.wheel,
                pointer.buttons};
}

Frame FrameClock::next(Size size) {
    const auto now = std::chrono::steady_clock::now();
    if (frames_) {
        seconds_ = started_ * step_;
    } else if (started_ > 0) {
        // A pause or a kernel build holds the animation still; it does not make it jump.
        seconds_ += std::min(std::chrono::duration<double>(now - last_start_).count(), 0.1);
    }
    last_start_ = now;
    ++started_;
    return make_frame(size, false);
}

Frame FrameClock::repeat(Size size) {
    return make_frame(size, true);
}

Frame FrameClock::make_frame(Size size, bool paused) {
    const Pointer gathered = std::exchange(
        pointer_, {.x = pointer_.x, .y = pointer_.y, .down = pointer_.down, .buttons = pointer_.buttons});
    return {size, std::max(started_ - 1, 0), seconds_, gathered, paused};
}

}  // namespace clgl
