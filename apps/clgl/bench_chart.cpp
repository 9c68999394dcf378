// The benchmark as an SVG bar chart: one panel for each device, scene and size, each on its own scale.
#include <fmt/core.h>

#include <algorithm>

#include "analysis.hpp"
#include "bench_output.hpp"

namespace clgl {
namespace {

constexpr int chart_width = 820;
constexpr int bars_left = 220;
constexpr double longest_bar = 430;
constexpr int line_height = 21;
constexpr std::string_view faint = R"(fill="#667085")";

/// Device names are the drivers' text, not markup.
std::string svg_text(double x, int y, std::string_view words, std::string_view attributes = "") {
    std::string escaped;
    for (const char letter : words) {
        const bool special = letter == '<' || letter == '>' || letter == '&';
        escaped += special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    }
    return fmt::format("<text x=\"{:.0f}\" y=\"{}\" {}>{}</text>\n", x, y, attributes, escaped);
}

class Chart {
public:
    explicit Chart(const std::string& renderer) {
        body_ = svg_text(
            16, y_ += line_height,
            "Median time for a frame; shorter is better. A thin line spans the interleaved repeats.", faint);
        body_ += svg_text(16, y_ += line_height, "Drawn offscreen by " + renderer, faint);
    }

    void add(const BenchGroup& group) {
        body_ +=
            svg_text(16, y_ += 2 * line_height, group_title(group), R"(font-weight="bold" font-size="15")");
        slowest_ = 0;
        for (const BenchRow& row : group.rows) {
            if (row.has_figures()) slowest_ = std::max(slowest_, row.timings.p50_ms);
        }
        const std::vector<Gain> steps = gains(group);
        if (!steps.empty()) {
            heading("From the best tutorial loop to clgl, one change at a time");
            bar(steps.front().before.variant.label(), steps.front().before);
        }
        for (const Gain& gain : steps) {
            bar((&gain == steps.data() ? "" : "+ ") + gain.name, gain.after,
                fmt::format(", {:.2f}x{}", gain.speedup.factor, gain.speedup.clear ? "" : " (in the noise)"));
        }
        section(group, Variant::Kind::strategy, "clgl's strategies");
        section(group, Variant::Kind::tutorial, "The loops that tutorials teach");
        section(group, Variant::Kind::lower_bound, "Lower bounds");
    }

    [[nodiscard]] std::string svg() const {
        return fmt::format(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
            "font-family=\"sans-serif\" "
            "font-size=\"13\" fill=\"#1d2433\">\n"
            "<rect width=\"{0}\" height=\"{1}\" fill=\"white\"/>\n{2}</svg>\n",
            chart_width, y_ + line_height, body_);
    }

private:
    void heading(std::string_view words) {
        body_ += svg_text(bars_left, y_ += line_height + 8, words, faint);
    }

    void section(const BenchGroup& group, Variant::Kind kind, std::string_view title) {
        for (bool first = true; const BenchRow& row : group.rows) {
            if (row.variant.kind != kind) continue;
            if (std::exchange(first, false)) heading(title);
            bar(row.variant.label(), row,
                row.latency_frames > 1 ? fmt::format(", {} in flight", row.latency_frames) : "");
        }
    }

    void bar(std::string_view label, const BenchRow& row, std::string_view remark = "") {
        body_ += svg_text(bars_left - 10, y_ += line_height, label, R"(text-anchor="end")");
        if (!row.has_figures()) {
            body_ += svg_text(bars_left, y_, row.unavailable ? "unavailable" : "failed", R"(fill="#c0392b")");
            return;
        }
        const auto place = [&](double time) {
            return bars_left + std::min(time / slowest_, 1.1) * longest_bar;
        };
        const auto [fastest, slowest] = std::ranges::minmax(row.repeats_ms);
        constexpr std::array colours{"#2f7de1", "#eb9a45", "#8bb9f2", "#b4bac6"};  // By Variant::Kind.
        body_ += fmt::format(
            "<rect x=\"{}\" y=\"{}\" width=\"{:.1f}\" height=\"15\" rx=\"2\" fill=\"{}\"/>\n"
            "<path d=\"M{:.1f} {}H{:.1f}\" stroke=\"#1d2433\"/>\n",
            bars_left, y_ - 12, std::max(place(row.timings.p50_ms) - bars_left, 1.0),
            colours[static_cast<std::size_t>(row.variant.kind)], place(fastest), y_ - 4.5, place(slowest));
        body_ += svg_text(place(slowest) + 7, y_, milliseconds_text(row.timings.p50_ms).append(remark));
    }

    std::string body_;
    int y_ = 4;
    double slowest_ = 0;
};

}  // namespace

std::string bench_chart(std::span<const BenchGroup> groups, const std::string& renderer) {
    Chart chart(renderer);
    for (const BenchGroup& group : groups) chart.add(group);
    return chart.svg();
}

}  // namespace clgl
