#include "widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

namespace clgl::ui {
namespace {

ImVec2 measure(std::string_view words, Font font, float wrap_width) {
    if (words.empty()) return {};
    return font_face(font)->CalcTextSizeA(font_size(font), FLT_MAX, wrap_width, words.data(),
                                          words.data() + words.size());
}

// Never through ImGui's printf: these hold device names and users' build logs.
void draw_text(ImVec2 corner, std::string_view words, Font font, Colour colour, float wrap_width = 0) {
    if (words.empty()) return;
    shapes().AddText(font_face(font), font_size(font), {std::round(corner.x), std::round(corner.y)}, colour,
                     words.data(), words.data() + words.size(), wrap_width);
}

std::string shortened(std::string_view words, Font font, float width) {
    if (words.empty() || text_width(words, font) <= width + 1) return std::string(words);
    constexpr std::string_view ellipsis = "\xE2\x80\xA6";
    const char* end = words.data();
    font_face(font)->CalcTextSizeA(font_size(font), width - text_width(ellipsis, font), 0, words.data(),
                                   words.data() + words.size(), &end);
    return std::string(words.data(), end).append(ellipsis);
}

}  // namespace

Box Box::cut_left(float length, float gap) {
    width -= length + gap;
    return {std::exchange(x, x + length + gap), y, length, height};
}

Box Box::cut_right(float length, float gap) {
    width -= length + gap;
    return {right() + gap, y, length, height};
}

Box Box::cut_top(float length, float gap) {
    height -= length + gap;
    return {x, std::exchange(y, y + length + gap), width, length};
}

Card::Card(const char* name, Box box, Layer layer, ImVec2 padding) {
    ImGui::SetNextWindowPos({box.x, box.y});
    ImGui::SetNextWindowSizeConstraints({box.width, 0}, {box.width, std::max(box.height, 1.0F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    if (layer != Layer::back) ImGui::SetNextWindowBgAlpha(0.95F);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing |
                     (layer == Layer::back ? ImGuiWindowFlags_NoBringToFrontOnFocus : 0) |
                     (layer == Layer::notice ? ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar : 0));
    ImGui::PopStyleVar();
    // Edges are smoothed over one pixel, not one unit.
    shapes()._FringeScale = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    rest_ = {corner.x, corner.y, box.width - 2 * padding.x, 0};
}

Card::~Card() {
    ImGui::SetCursorScreenPos({rest_.x, rest_.y});
    ImGui::Dummy({});
    ImGui::End();
}

Box Card::section(std::string_view title) {
    row(8);
    fill(row(1, 7), colour::outline);
    Box rest = row(22, 4);
    put_text(rest, title, Font::heading, colour::faint, 8);
    return rest;
}

ImDrawList& shapes() {
    return *ImGui::GetWindowDrawList();
}

void fill(Box box, Colour colour, float rounding) {
    if (box.width > 0) shapes().AddRectFilled({box.x, box.y}, {box.right(), box.bottom()}, colour, rounding);
}

void line(ImVec2 from, ImVec2 to, Colour colour, float thickness) {
    shapes().AddLine({from.x - 0.5F, from.y - 0.5F}, {to.x - 0.5F, to.y - 0.5F}, colour, thickness);
}

float text_width(std::string_view words, Font font) {
    return std::ceil(measure(words, font, 0).x);
}

void text(Box box, std::string_view words, Font font, Colour colour, Align align) {
    const std::string shown = shortened(words, font, box.width);
    const float spare = box.width - text_width(shown, font);
    const float indent = align == Align::left ? 0 : align == Align::centre ? spare / 2 : spare;
    draw_text({box.x + indent, box.y + (box.height - font_size(font)) / 2 - 0.25F}, shown, font, colour);
}

Box put_text(Box& rest, std::string_view words, Font font, Colour colour, float gap) {
    const Box box = rest.cut_left(std::min(text_width(words, font), std::max(rest.width, 0.0F)), gap);
    if (box.width > 0) text(box, words, font, colour);
    return box;
}

float paragraph_height(std::string_view words, float width, Font font) {
    return std::ceil(measure(words, font, width).y);
}

void paragraph(Box box, std::string_view words, Font font, Colour colour) {
    shapes().PushClipRect({box.x, box.y}, {box.right() + 1, box.bottom() + 1}, true);
    draw_text({box.x, box.y}, words, font, colour, box.width);
    shapes().PopClipRect();
}

bool hovered(Box box) {
    return ImGui::IsWindowHovered() &&
           ImGui::IsMouseHoveringRect({box.x, box.y}, {box.right(), box.bottom()});
}

void explain(Box box, std::string_view title, std::string_view words) {
    int& explained_in = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("explained in"), -1);
    if (!hovered(box) || std::exchange(explained_in, ImGui::GetFrameCount()) == ImGui::GetFrameCount())
        return;

    const float width = std::min({std::max(text_width(title, Font::strong), text_width(words) + 1), 320.0F,
                                  ImGui::GetIO().DisplaySize.x - 40});
    const float title_height = paragraph_height(title, width, Font::strong) + 4;
    const float height = title_height + paragraph_height(words, width);
    // Beside the pointer, and wholly inside the window.
    const ImVec2 pointer = ImGui::GetMousePos();
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    const ImVec2 extent{width + 2 * padding.x, height + 2 * padding.y};
    const bool fits_below = pointer.y + 20 + extent.y < display.y;
    ImGui::SetNextWindowPos({std::max(std::min(pointer.x + 14, display.x - extent.x - 4), 0.0F),
                             std::max(fits_below ? pointer.y + 20 : pointer.y - 14 - extent.y, 0.0F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ImGui::BeginTooltip();
    Box rest{ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y, width, height};
    paragraph(rest.cut_top(title_height), title, Font::strong, colour::text);
    paragraph(rest, words);
    ImGui::Dummy({width, height});
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

bool clicked(const std::string& id, Box box) {
    ImGui::SetCursorScreenPos({box.x, box.y});
    return ImGui::InvisibleButton(id.c_str(), {std::max(box.width, 1.0F), box.height});
}

bool chip(Box box, const std::string& label, bool on, Colour colour) {
    fill(box, on ? colour : hovered(box) ? faded(colour::text, 0.2F) : faded(colour::text, 0.08F), 5);
    text(box.inset(2, 0), label, on ? Font::heading : Font::caption, on ? colour::ink : colour::text,
         Align::centre);
    return clicked(label, box);
}

void key_cap(Box& rest, std::string_view key) {
    const Box box = rest.cut_right(text_width(key, Font::caption) + 12, 6).inset(0, (rest.height - 18) / 2);
    shapes().AddRect({box.x, box.y}, {box.right(), box.bottom()}, faded(colour::faint, 0.6F), 4);
    text(box, key, Font::caption, colour::dim, Align::centre);
}

std::optional<double> slider(const std::string& id, Box box, double place) {
    clicked(id, box);
    const bool held = ImGui::IsItemActive();
    Box track = box.inset(6, box.height / 2 - 2);
    if (held) place = (ImGui::GetMousePos().x - track.x) / track.width;
    place = std::clamp(place, 0.0, 1.0);
    fill(track, colour::hover, 2);
    track.width *= static_cast<float>(place);
    fill(track, colour::accent, 2);
    shapes().AddCircleFilled({track.right(), track.centre().y}, held || hovered(box) ? 7 : 6, colour::text);
    return held ? std::optional(place) : std::nullopt;
}

double round_up_scale(double value) {
    const double decade = std::pow(10, std::floor(std::log10(std::max(value, 1e-3))));
    for (const double step : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0}) {
        if (step * decade >= value) return step * decade;
    }
    return 10 * decade;
}

void time_axis(Box box, double milliseconds) {
    const double least_step = milliseconds * 56 / std::max(box.width, 1.0F);
    const double decade = std::pow(10, std::floor(std::log10(least_step)));
    const double step = decade * (least_step <= 2 * decade ? 2 : least_step <= 5 * decade ? 5 : 10);
    for (int tick = 0; tick * step <= milliseconds * 1.001; ++tick) {
        const float x = std::round(box.x + (box.width - 1) * static_cast<float>(tick * step / milliseconds));
        const std::string label = tick == 0 ? "0" : fmt::format("{:g} ms", tick * step);
        const float width = text_width(label, Font::caption);

        if (x + width / 2 > box.right() + 6) continue;
        fill({x, box.y, 1, 3}, colour::faint);
        text({x - width / 2, box.y + 3, width, 14}, label, Font::caption, colour::faint);
    }
}

}  // namespace clgl::ui
