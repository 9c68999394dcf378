// The mouse, in framebuffer pixels from the top left.
#pragma once

namespace clgl {

struct Pointer {
    float x = 0;
    float y = 0;
    /// The left button is held, or was clicked since the last poll.
    bool down = false;
    // Since the last poll: movement with the button held, and wheel notches away from the user.
    float drag_x = 0;
    float drag_y = 0;
    float wheel = 0;
    /// The sum of 1 for the left button, 2 for the right and 4 for the middle: held, or clicked since the
    /// last poll.
    int buttons = 0;
};

}  // namespace clgl
