#include "recording.hpp"

#include <algorithm>
#include <set>
#include <thread>

#include "console.hpp"
#include "picture_file.hpp"

namespace clgl {

Recording::Recording(std::filesystem::path target, int frames)
    : target_(std::move(target)), most_frames_(frames) {
    if (VideoFile::has_video_extension(target_)) {
        video_.emplace(target_);
    } else if (target_ != "-") {
        names_.emplace(target_);
    }
}

std::vector<Output> Recording::outputs(const std::vector<Output>& others) const {
    if (!names_) return {{"--record", target_, video_ ? extension_of(target_) : ".png"}};
    // There may be billions of names. Only those that exist, or that another output has, can clash.
    std::set<int> numbers{0};
    const auto consider = [&](const std::filesystem::path& file) {
        const std::optional<int> number = names_->number_in(file);
        if (number && *number < most_frames_) numbers.insert(*number);
    };
    for (const Output& other : others) consider(link_target(other.file));
    std::error_code no_folder;
    for (const auto& entry : std::filesystem::directory_iterator("." / target_.parent_path(), no_folder))
        consider(entry.path());
    std::vector<Output> outputs;
    outputs.reserve(numbers.size());
    for (const int number : numbers) outputs.push_back({"--record", names_->name(number), ".png"});
    return outputs;
}

void Recording::add(std::future<Pixels> frame) {
    const std::lock_guard lock(mutex_);
    // Files are written side by side; a stream takes its frames in order.
    const std::size_t most_threads = names_ ? std::clamp(std::thread::hardware_concurrency(), 2U, 12U) : 1;
    for (; writing_.size() >= most_threads; writing_.pop_front()) writing_.front().get();
    if (finished_ || failed_) return;
    writing_.push_back(std::async(
        std::launch::async,
        [this, index = added_++, frame = std::move(frame)]() mutable { write(index, frame.get()); }));
}

void Recording::write(int index, const Pixels& frame) {
    const bool written =
        video_ ? video_->add(frame)
               : save_result(names_ ? names_->name(index) : target_, [&] { return encode_png(frame); });
    if (!written) failed_ = true;
}

void Recording::finish() {
    const std::lock_guard lock(mutex_);
    finished_ = true;
    try {
        for (; !writing_.empty(); writing_.pop_front()) writing_.front().get();
        if (added_ == 0) return lose_result("there is no recording: no frame was finished");
        if (video_) video_->finish();
    } catch (const std::exception& error) {
        return lose_result(error.what());
    }
    if (failed_) return;
    print_out("wrote {} frame{} to {}\n", added_, added_ == 1 ? "" : "s", target_.string());
    if (std::error_code ignored; names_ && exists(names_->name(added_), ignored))
        say("'{}' and any that follow it are not from this run", names_->name(added_).string());
}

void Recording::abandon() {
    const std::lock_guard lock(mutex_);
    finished_ = true;
    writing_.clear();
    video_.reset();
}

}  // namespace clgl
