// A video of 60 frames a second, encoded by ffmpeg.
#pragma once

#include <optional>

#include "os/process.hpp"
#include "output_file.hpp"
#include "pixels.hpp"

namespace clgl {

/// Until `finish` succeeds, whatever file has the name stays as it is.
class VideoFile {
public:
    static bool has_video_extension(const std::filesystem::path& file);

    /// Throws Fault::unsupported where there is no ffmpeg.
    explicit VideoFile(std::filesystem::path file);

    /// Alpha is dropped, and the frame is scaled to the size of the first. False on a failure, whose cause
    /// `finish` throws.
    bool add(const Pixels& frame);
    void finish();

private:
    void start();

    std::filesystem::path file_;
    Size size_;
    std::optional<Error> failure_;
    std::optional<Draft> draft_;
    std::optional<ChildProcess> ffmpeg_;
};

}  // namespace clgl
