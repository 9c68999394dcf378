#include "playhead.hpp"

#include <algorithm>
#include <utility>

namespace clgl {

void Playhead::add_input(const Pointer& pointer) {
    pointer_ = {pointer.x,
                pointer.y,
                pointer.down,
                pointer_.drag_x + pointer.drag_x,
                pointer_.drag_y + pointer.drag_y,
                pointer_.wheel + pointer.wheel};
}

Frame Playhead::next(Size size) {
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

Frame Playhead::repeat(Size size) {
    return make_frame(size, true);
}

Frame Playhead::make_frame(Size size, bool paused) {
    const Pointer gathered = std::exchange(pointer_, {pointer_.x, pointer_.y, pointer_.down});
    return {size, std::max(started_ - 1, 0), seconds_, gathered, paused};
}

}  // namespace clgl
