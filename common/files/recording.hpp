// --record: every frame of a run, as numbered PNG files or as a video.
#pragma once

#include <atomic>
#include <deque>
#include <future>
#include <mutex>
#include <optional>

#include "frame_names.hpp"
#include "results.hpp"
#include "video_file.hpp"

namespace clgl {

class Recording {
public:
    /// `target` is a pattern such as f%04d.png, a video, or "-" for one PNG after another on stdout.
    /// Throws if it is none of those, or if a video cannot be made here.
    Recording(std::filesystem::path target, int frames);

    /// To declare, with the `others` of the run.
    [[nodiscard]] std::vector<Output> outputs(const std::vector<Output>& others) const;
    [[nodiscard]] bool is_video() const { return VideoFile::has_video_extension(target_); }
    /// A frame was lost, and that has been said. Later ones are ignored.
    [[nodiscard]] bool failed() const { return failed_; }

    /// Encodes it on another thread. It waits only while the encoders are behind.
    void add(std::future<Pixels> frame);
    /// Completes what was added. Any thread may call it, once.
    void finish();
    /// Instead of that: leaves no video, and no file half-written.
    void abandon();

private:
    void write(int index, const Pixels& frame);

    std::filesystem::path target_;
    int most_frames_;
    std::optional<FrameNames> names_;
    std::optional<VideoFile> video_;
    std::atomic<bool> failed_ = false;
    std::mutex mutex_;
    int added_ = 0;
    bool finished_ = false;
    std::deque<std::future<void>> writing_;  ///< Last, so that its threads end first.
};

}  // namespace clgl
