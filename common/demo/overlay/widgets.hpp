// The few shapes and controls that the overlay is made of. Each is given its box, so nothing shifts.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "theme.hpp"

namespace clgl::ui {

struct Box {
    float x = 0, y = 0, width = 0, height = 0;

    [[nodiscard]] float right() const { return x + width; }
    [[nodiscard]] float bottom() const { return y + height; }
    [[nodiscard]] ImVec2 centre() const { return {x + width / 2, y + height / 2}; }
    [[nodiscard]] Box inset(float across, float down) const {
        return {x + across, y + down, width - 2 * across, height - 2 * down};
    }
    // Each cuts a piece and a gap off this box, and returns the piece.
    Box cut_left(float length, float gap = 0);
    Box cut_right(float length, float gap = 0);
    Box cut_top(float length, float gap = 0);
};

/// A translucent panel that hands out rows from the top. It is as high as they are, and scrolls if that is
/// more than its box.
class Card {
public:
    enum class Layer { back, front, notice };
    Card(const char* name, Box box, Layer layer = Layer::back, ImVec2 padding = {14, 12});
    Card(const Card&) = delete;
    Card& operator=(const Card&) = delete;
    ~Card();

    Box row(float height, float gap = 0) { return rest_.cut_top(height, gap); }
    /// A rule, then a row that starts with a section's title. Returns the rest of that row.
    Box section(std::string_view title);
    [[nodiscard]] float width() const { return rest_.width; }

private:
    Box rest_;
};

enum class Align { left, centre, right };

ImDrawList& shapes();
void fill(Box box, Colour colour, float rounding = 0);
void line(ImVec2 from, ImVec2 to, Colour colour, float thickness = 1);

float text_width(std::string_view words, Font font = Font::body);
/// One line, in the middle of the box's height. If it is too long, it ends in an ellipsis.
void text(Box box, std::string_view words, Font font = Font::body, Colour colour = colour::text,
          Align align = Align::left);
/// The same at the left of `rest`, from which it cuts its box.
Box put_text(Box& rest, std::string_view words, Font font, Colour colour, float gap = 6);
float paragraph_height(std::string_view words, float width, Font font = Font::body);
/// Wrapped, from the top of the box, and cut off at its bottom.
void paragraph(Box box, std::string_view words, Font font = Font::body, Colour colour = colour::dim);

[[nodiscard]] bool hovered(Box box);
/// Shows a tooltip while the pointer is in the box. The first in a frame wins.
void explain(Box box, std::string_view title, std::string_view words);

/// An invisible button. `id` must be unique in its card.
bool clicked(const std::string& id, Box box);
/// A button that is filled with `colour` while `on`.
bool chip(Box box, const std::string& label, bool on = false, Colour colour = colour::accent);
/// A key's name, at the right of `rest`.
void key_cap(Box& rest, std::string_view key);
/// Returns the new place, from 0 to 1, while the user holds it.
std::optional<double> slider(const std::string& id, Box box, double place);

/// The least of 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15... that reaches `value`.
double round_up_scale(double value);
/// Ticks along the top of the box, and their times, from 0 to `milliseconds`.
void time_axis(Box box, double milliseconds);

}  // namespace clgl::ui
