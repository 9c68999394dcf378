// The benchmark as an SVG bar chart: one panel for each device, scene and size, each on its own scale.
#include <fmt/core.h>

#include <algorithm>

#include "bench_output.hpp"

namespace clgl {
namespace {

constexpr int chart_width = 760;
constexpr int bars_left = 200;
constexpr int longest_bar = 480;
constexpr int line_height = 20;

/// Device names are the drivers' text, not markup.
std::string svg_text(int x, int y, std::string_view words, std::string_view attributes = "") {
    std::string escaped;
    for (const char letter : words) {
        const bool special = letter == '<' || letter == '>' || letter == '&';
        escaped += special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    }
    return fmt::format("<text x=\"{}\" y=\"{}\" {}>{}</text>\n", x, y, attributes, escaped);
}

const char* bar_colour(Route::Kind kind) {
    return std::array{"#2a78d6", "#e08a3c", "#a5a9b0"}[static_cast<std::size_t>(kind)];
}

}  // namespace

std::string bench_chart(std::span<const BenchGroup> groups, const std::string& renderer) {
    int y = line_height + 4;
    std::string body = svg_text(
        12, y, "Median ms a frame; shorter is better. Blue: clgl. Orange: tutorial loops. Grey: floors.");
    body += svg_text(12, y += line_height, "Drawn offscreen by " + renderer, R"(fill="#666")");
    for (const BenchGroup& group : groups) {
        body += svg_text(12, y += 2 * line_height, group_title(group), R"(font-weight="bold")");
        double slowest = 0;
        for (const BenchRow& row : group) slowest = std::max(slowest, row.timings.p50_ms);
        for (const BenchRow& row : group) {
            body += svg_text(bars_left - 8, y += line_height, row.label(), R"(text-anchor="end")");
            const int length = row.problem.empty()
                                   ? std::max(static_cast<int>(row.timings.p50_ms / slowest * longest_bar), 1)
                                   : 0;
            body += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"14\" fill=\"{}\"/>\n",
                                bars_left, y - 12, length, bar_colour(row.route.kind));
            body += svg_text(bars_left + length + 6, y,
                             row.problem.empty() ? fmt::format("{:.2f}", row.timings.p50_ms) : "failed");
        }
    }
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" font-family=\"sans-serif\" "
        "font-size=\"13\">\n"
        "<rect width=\"{0}\" height=\"{1}\" fill=\"white\"/>\n{2}</svg>\n",
        chart_width, y + line_height, body);
}

}  // namespace clgl
