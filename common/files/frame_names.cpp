#include "frame_names.hpp"

#include <fmt/core.h>

#include <charconv>
#include <clgl/error.hpp>

namespace clgl {

FrameNames::FrameNames(const std::filesystem::path& pattern) : folder_(pattern.parent_path()) {
    const std::string text = pattern.filename().string();
    int numbers = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t end = text.find_first_not_of("0123456789", at + 1);
        if (text[at] == '%' && end <= at + 3 && text[end] == 'd') {
            std::from_chars(&text[at + 1], &text[end], digits_);
            ++numbers;
            at = end;
        } else {
            (numbers == 0 ? before_ : after_) += text[at];
            if (text.compare(at, 2, "%%") == 0) ++at;
        }
    }
    if (numbers == 1) return;
    throw Error(Fault::bad_input,
                fmt::format("--record '{}' must be a name with one frame number, such as f%04d.png, or a "
                            "video: .mp4, .mov, .mkv or .webm",
                            pattern.string()));
}

std::filesystem::path FrameNames::name(int number) const {
    return folder_ / fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
}

std::optional<int> FrameNames::number_in(const std::filesystem::path& file) const {
    const std::string text = file.filename().string();
    if (text.size() <= before_.size() + after_.size()) return std::nullopt;
    int number = -1;
    std::from_chars(text.data() + before_.size(), text.data() + text.size() - after_.size(), number);
    return number >= 0 && name(number).filename() == text ? std::optional(number) : std::nullopt;
}

}  // namespace clgl
