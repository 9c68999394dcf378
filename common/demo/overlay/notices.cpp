#include "notices.hpp"

#include <algorithm>
#include <utility>

namespace clgl::ui {
namespace {

/// The first line is a sentence, and any others are a compiler's. It cuts its space off `area`.
void notice(const char* name, Box& area, std::string_view words, Colour shade, float most_height) {
    if (words.empty()) return;
    constexpr std::size_t most_characters = 2000;  // More than fit, however long the log.
    const std::size_t line_end = std::min(words.find('\n'), words.size());
    const std::string_view sentence = words.substr(0, std::min(line_end, most_characters));
    const std::string_view log = words.substr(std::min(line_end + 1, words.size()), most_characters);

    const ImVec2 padding{12, 9};
    constexpr float indent = 13;
    const float margins = 2 * padding.x + indent;
    const float width = std::min(
        {std::max(text_width(sentence), text_width(log, Font::code)) + 1, area.width - margins, 720.0F});
    const float sentence_height = paragraph_height(sentence, width);
    const float line = font_size(Font::code);
    const float room = std::max(std::floor((most_height - sentence_height) / line), 1.0F) * line;
    const float log_height = log.empty() ? 0 : std::min(paragraph_height(log, width, Font::code), room) + 5;

    const Box place = area.cut_top(sentence_height + log_height + 2 * padding.y, 6);
    Card card(name, place.inset(std::floor((place.width - width - margins) / 2), 0), Card::Layer::notice,
              padding);
    Box box = card.row(sentence_height + log_height);
    fill(box.cut_left(3, indent - 3), shade, 1.5F);
    paragraph(box.cut_top(sentence_height, 5), sentence, Font::body, colour::text);
    if (!log.empty()) paragraph(box, log, Font::code, shade);
}

}  // namespace

void Notices::tell(std::string message, bool is_error) {
    message_ = std::move(message);
    is_error_ = is_error;
    deadline_ = std::chrono::steady_clock::now() + std::chrono::seconds(is_error ? 10 : 3);
}

bool Notices::update(const std::string& problem) {
    const bool expired = !message_.empty() && std::chrono::steady_clock::now() > deadline_;
    if (expired) dismiss();
    return std::exchange(problem_, problem) != problem || expired;
}

void Notices::show(Box area) const {
    const float most_height = area.height * 0.4F;
    notice("problem", area, problem_, colour::error, most_height);
    notice("message", area, message_, is_error_ ? colour::error : colour::kernel, most_height);
}

}  // namespace clgl::ui
