// The bring-up ladder: steps that each ask a little more of a device, verified on the host and timed.
#pragma once

#include <clgl/hal.hpp>
#include <clgl/size.hpp>
#include <functional>
#include <string_view>

namespace clgl::bringup {

struct Measurement {
    double milliseconds = 0;
    std::string detail;
};

struct Climb {
    hal::Options options;
    /// The length of the vectors to add. Rounded up to whole work-groups, and cut to the largest buffer.
    std::size_t elements = std::size_t{1} << 24;
    std::function<void(std::string_view step, const Measurement&)> on_passed;
    /// Optional. Gets the blur's RGBA bytes before they are verified, so that a wrong picture can be seen.
    std::function<void(Size, std::span<const std::uint8_t>)> on_picture;
};

/// Stops at the first failure with an Error that names the step, the difference and the likely cause.
void climb_ladder(const hal::Backend& backend, const Climb& climb);

}  // namespace clgl::bringup
