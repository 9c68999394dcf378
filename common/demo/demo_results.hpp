// What a run of the demo leaves behind: its timings, report, trace, screenshot and recording.
#pragma once

#include <chrono>
#include <future>
#include <mutex>

#include "options.hpp"
#include "recording.hpp"
#include "report.hpp"

namespace clgl {

/// It keeps enough on the host for another thread to save, should the device never answer again.
class DemoResults {
public:
    using Clock = std::chrono::steady_clock;

    /// Declares the run's files, and so throws for a bad one.
    DemoResults(const DemoOptions& options, Clock::time_point launched);

    [[nodiscard]] bool records_video() const { return recording_ && recording_->is_video(); }
    /// The recording has failed, and no other result depends on further frames.
    [[nodiscard]] bool is_futile() const;

    /// Call it before the first frame, and after each.
    void note_stage(Stage& stage, const Display& display);
    /// Call it for each frame. `read_pixels` reads that from the framebuffer.
    void note_frame(int index, const std::function<std::future<Pixels>()>& read_pixels);

    /// Saves everything, once all frames are shown.
    void save(Stage& stage, Display& display, Trace* trace);
    /// Saves what can be saved with no call to a driver, unless that has been done. Any thread may call it.
    void rescue(const FrameTimer* timer, const Trace* trace);

private:
    void write(const Timings& timings, const std::function<std::string()>& trace_json);

    const DemoOptions& options_;
    Clock::time_point launched_;
    Clock::time_point last_frame_at_;
    int frames_to_keep_ = 0;
    std::pair<int, std::string_view> noted_stage_;
    std::optional<Recording> recording_;
    std::once_flag written_;

    std::mutex mutex_;  ///< For the rest.
    RunSummary summary_;
    std::future<Pixels> last_frame_;
};

}  // namespace clgl
