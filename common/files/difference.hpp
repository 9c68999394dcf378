// Measures how two pictures differ.
#pragma once

#include "pixels.hpp"

namespace clgl {

struct Difference {
    int max_error = 0;                 ///< The largest difference in any channel, alpha included: 0 to 255.
    std::size_t differing_pixels = 0;  ///< Those with a channel that differs by more than the tolerance.
    double psnr_db = 0;                ///< Over red, green and blue. Infinite where those are identical.
};

/// Pictures of different sizes throw Fault::failed, here and below.
Difference compare_pixels(const Pixels& a, const Pixels& b, int tolerance = 0);

/// `a` in dim grey, with each differing pixel from red (barely) to yellow (entirely different).
Pixels difference_picture(const Pixels& a, const Pixels& b, int tolerance = 0);

}  // namespace clgl
