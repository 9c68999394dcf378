#include "comparison_card.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis.hpp"
#include "glossary.hpp"

namespace clgl::ui {
namespace {

class Bars {
public:
    Bars(Card& card, const BenchGroup& group) : card_(card), group_(group) {
        double slowest = 0;
        for (const BenchRow& row : group.rows) {
            if (row.has_figures()) slowest = std::max(slowest, row.timings.p50_ms);
        }
        scale_ms_ = round_up_scale(slowest);
    }

    void heading(std::string_view title) {
        card_.row(6);
        text(card_.row(18), title, Font::heading, colour::faint);
    }

    void section(Variant::Kind kind, std::string_view title, Colour shade) {
        heading(title);
        for (const BenchRow& row : group_.rows) {
            if (row.variant.kind == kind) bar(row.variant.label(), row.variant.name, row, shade);
        }
    }

    void bar(const std::string& label, std::string_view term, const BenchRow& row, Colour shade,
             const Gain* gain = nullptr) {
        Box box = card_.row(19);
        if (hovered(box)) {
            fill(box.inset(-5, 0), colour::well, 4);
            explain(box, label, explanation(term, row, gain));
        }
        text(box.cut_left(label_width, 6), label, Font::caption,
             row.variant.automatic ? colour::text : colour::dim);
        if (!row.problem.empty())
            return text(box, row.unavailable ? "unavailable" : "failed", Font::caption,
                        row.unavailable ? colour::faint : colour::error);
        if (!row.has_figures()) return;

        text(box.cut_right(time_width), milliseconds_text(row.timings.p50_ms), Font::caption, colour::text,
             Align::right);
        const float length = std::max(box.width * static_cast<float>(row.timings.p50_ms / scale_ms_), 2.0F);
        fill({box.x, box.y + 4, length, box.height - 8}, shade, 2);
        if (gain == nullptr) return;
        const std::string factor =
            fmt::format("{:.2f}x{}", gain->speedup.factor, gain->speedup.clear ? "" : " (noise)");
        const bool inside = length + text_width(factor, Font::heading) + 6 > box.width;
        text({box.x + (inside ? 4 : length + 5), box.y, 100, box.height}, factor, Font::heading,
             inside ? colour::ink : colour::dim);
    }

    void axis() {
        Box box = card_.row(20).inset(0, 2);
        box.cut_left(label_width, 6);
        box.cut_right(time_width);
        time_axis(box, scale_ms_);
    }

private:
    static constexpr float label_width = 158;
    static constexpr float time_width = 60;

    static std::string explanation(std::string_view term, const BenchRow& row, const Gain* gain) {
        if (!row.problem.empty()) return row.problem;
        std::string words(meaning_of(term));
        if (words.empty())
            words = fmt::format("clgl's strategy{}: {}.", row.variant.automatic ? " by default" : "",
                                row.variant.meaning);
        if (row.has_figures())
            words += fmt::format("\n\nFrames in flight: {}\nNoise between repeats: {:.0f}%",
                                 row.latency_frames, 100 * noise(row));
        if (gain != nullptr) {
            words += fmt::format("\nSpeed-up: {:.2f}x on {}{}", gain->speedup.factor,
                                 gain->before.variant.name, gain->speedup.clear ? "" : ", within the noise");
        }
        if (row.variant.emulated) words += fmt::format("\n\nEmulated: {}", meaning_of("emulated"));
        return words;
    }

    Card& card_;
    const BenchGroup& group_;
    double scale_ms_;
};

}  // namespace

bool comparison_card(Box box, const Comparison& comparison) {
    const BenchGroup& group = comparison.results();
    Card card("comparison", box, Card::Layer::front);
    Box title = card.row(22);
    const bool closed = chip(title.cut_right(52, 6), comparison.running() ? "Stop" : "Close");
    text(title,
         fmt::format("Time for a frame of {} at {}x{}", group.scene, group.size.width, group.size.height),
         Font::strong);
    text(card.row(18), "Offscreen, on " + group.device, Font::caption, colour::faint);

    Bars bars(card, group);
    bars.section(Variant::Kind::strategy, "STRATEGIES", colour::accent);
    if (std::ranges::any_of(
            group.rows, [](const BenchRow& row) { return row.variant.kind == Variant::Kind::tutorial; })) {
        bars.section(Variant::Kind::tutorial, "THE LOOPS THAT TUTORIALS TEACH", colour::hand_over);
        constexpr std::string_view steps_title = "FROM THE BEST OF THOSE, ONE CHANGE AT A TIME";
        const std::vector<Gain> steps = gains(group);
        if (steps.empty()) {
            bars.section(Variant::Kind::step, steps_title, colour::kernel);
        } else {
            bars.heading(steps_title);
        }
        for (const Gain& gain : steps)
            bars.bar((&gain == steps.data() ? "" : "+ ") + gain.name, gain.name, gain.after, colour::kernel,
                     &gain);
    }
    bars.section(Variant::Kind::lower_bound, "LOWER BOUNDS", colour::faint);
    bars.axis();

    card.row(6);
    if (comparison.running()) {
        Box track = card.row(18).inset(0, 7);
        fill(track, colour::hover, 2);
        fill(track.cut_left(track.width * static_cast<float>(comparison.progress())), colour::accent, 2);
    } else {
        const std::string advice = fmt::format("Here, {}.", advice_on(std::span(&group, 1), group.device));
        paragraph(card.row(paragraph_height(advice, card.width())), advice, Font::body, colour::text);
    }
    return closed;
}

}  // namespace clgl::ui
