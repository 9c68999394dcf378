// The names of a numbered sequence of files, written as for printf or ffmpeg: f%04d.png.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace clgl {

class FrameNames {
public:
    /// Throws Fault::bad_input unless the last part of the path has one %d or %0Nd. There, %% is a %.
    explicit FrameNames(const std::filesystem::path& pattern);

    [[nodiscard]] std::filesystem::path name(int number) const;
    /// The number that gives the last part of this path, if any does.
    [[nodiscard]] std::optional<int> number_in(const std::filesystem::path& file) const;

private:
    std::filesystem::path folder_;
    std::string before_;
    std::string after_;
    int digits_ = 0;
};

}  // namespace clgl
