#include "video_file.hpp"

#include <fmt/core.h>
#include <stb_image_resize.h>

#include <iterator>
#include <sstream>

#include "results.hpp"

namespace clgl {
namespace {

/// ffmpeg's options for the format; empty if it is no video. The presets are quick and look few frames
/// ahead, so that the end of a recording is not far behind the last frame.
std::string format_options(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    const std::string h264 = " -crf 18 -preset veryfast";
    if (extension == ".mp4" || extension == ".m4v") return "-f mp4 -movflags +faststart" + h264;
    if (extension == ".mov") return "-f mov -movflags +faststart" + h264;
    if (extension == ".mkv") return "-f matroska" + h264;
    if (extension == ".webm") return "-f webm -crf 20 -b:v 0 -deadline realtime -cpu-used 7 -row-mt 1";
    return "";
}

}  // namespace

bool VideoFile::has_video_extension(const std::filesystem::path& file) {
    return !format_options(file).empty();
}

VideoFile::VideoFile(std::filesystem::path file) : file_(std::move(file)) {
    if (std::error_code ignored; is_other(file_, ignored)) {
        throw Error(
            Fault::bad_input,
            fmt::format("--record '{}' is a pipe or a device, and a video needs a file", file_.string()));
    }
    if (find_program("ffmpeg")) return;
    throw Error(Fault::unsupported,
                "a video needs ffmpeg, which is not on PATH. Install it (Debian: apt install ffmpeg), or "
                "record pictures: --record f%04d.png");
}

void VideoFile::start() {
    // Players want 4:2:0, which has even sides. Unless they are told, they guess the colour space.
    std::istringstream words(fmt::format(
        "ffmpeg -loglevel error -f rawvideo -pixel_format rgba -video_size {}x{} -framerate 60 -i pipe:0 "
        "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p "
        "-colorspace bt709 -color_range tv -color_primaries bt709 -color_trc iec61966-2-1 {} -y",
        size_.width, size_.height, format_options(file_)));
    std::vector<std::string> command(std::istream_iterator<std::string>(words), {});
    // Without "file:", a colon in the path would name a protocol.
    command.push_back("file:" + draft_.emplace(file_).path().string());
    ffmpeg_.emplace(command);
}

bool VideoFile::add(const Pixels& frame) {
    try {
        if (size_.empty()) size_ = frame.size;
        if (!ffmpeg_) start();
    } catch (const Error& error) {
        failure_ = error;
        return false;
    }
    std::vector<std::uint8_t> scaled;
    if (frame.size != size_) {
        scaled.resize(size_.pixels() * 4);
        stbir_resize_uint8(frame.rgba.data(), frame.size.width, frame.size.height, 0, scaled.data(),
                           size_.width, size_.height, 0, 4);
    }
    const std::vector<std::uint8_t>& rgba = scaled.empty() ? frame.rgba : scaled;
    if (ffmpeg_.value().write({reinterpret_cast<const char*>(rgba.data()), rgba.size()})) return true;
    failure_.emplace(Fault::failed, fmt::format("cannot write '{}': ffmpeg ended early", file_.string()));
    return false;
}

void VideoFile::finish() {
    if (ffmpeg_) {
        // Before version 6.1 it exits with 0 after some errors, such as a full disk at the very end.
        const auto [status, out, errors] = ffmpeg_->wait();
        if (status != 0 || errors.find("Error ") != errors.npos) {
            failure_.emplace(
                Fault::failed,
                fmt::format("cannot write '{}': ffmpeg failed (exit status {})\n{}", file_.string(), status,
                            errors.substr(0, errors.find_last_not_of('\n') + 1)));
        }
    }
    if (!failure_) return draft_.value().replace_target();
    draft_.reset();
    throw Error(*failure_);
}

}  // namespace clgl
