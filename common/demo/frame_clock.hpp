// Gives each frame its number, its time and its input.
#pragma once

#include <chrono>
#include <optional>

#include "scene.hpp"

namespace clgl {

/// How far the animation has got. It lasts across changes of strategy, scene and device.
class FrameClock {
public:
    static constexpr double sixtieth = 1.0 / 60;

    /// Endless, in real time.
    FrameClock() = default;
    /// So many frames, `step` seconds apart however long each takes.
    explicit FrameClock(int frames, double step = sixtieth) : frames_(frames), step_(step) {}

    [[nodiscard]] bool at_end() const { return started_ == frames_; }
    [[nodiscard]] int frames_started() const { return started_; }
    /// Adds to what the next frame will see.
    void add_input(const Pointer& pointer);
    Frame next(Size size);
    /// The last moment again.
    Frame repeat(Size size);

private:
    Frame make_frame(Size size, bool paused);

    std::optional<int> frames_;
    double step_ = 0;
    int started_ = 0;
    double seconds_ = 0;
    std::chrono::steady_clock::time_point last_start_;
    Pointer pointer_;
};

}  // namespace clgl
