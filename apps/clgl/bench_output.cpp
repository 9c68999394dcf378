#include "bench_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis.hpp"

namespace clgl {
namespace {

std::string row_figures(const BenchRow& row, bool details) {
    if (!row.problem.empty())
        return fmt::format("  {}: {}\n", row.unavailable ? "unavailable" : "FAILED", row.problem);
    const Timings& timings = row.timings;
    std::string text = fmt::format("{:>10}{:>7}{:>4} {:<6}", milliseconds_text(timings.p50_ms),
                                   fmt::format("{:.0f}%", 100 * noise(row)), row.latency_frames,
                                   row.latency_frames == 1 ? "frame" : "frames");
    if (!details) return fmt::format("{}  {}\n", text, row.variant.meaning);
    for (const double time : {timings.p99_ms, timings.phases.acquire, timings.phases.kernel,
                              timings.phases.hand_over, timings.phases.present, timings.cpu_ms}) {
        text += fmt::format("{:>10}", milliseconds_text(time));
    }
    return text + fmt::format("{:>7.1f} MB{:>6.0f} MiB\n", timings.bytes_copied / 1e6, row.peak_memory_mib);
}

std::string section(const BenchGroup& group, Variant::Kind kind, std::string_view heading, bool details) {
    std::string text;
    for (const BenchRow& row : group.rows) {
        if (row.variant.kind != kind) continue;
        text += fmt::format("    {:<28}{}", row.variant.label() + (row.variant.automatic ? " = auto" : ""),
                            row_figures(row, details));
    }
    return text.empty() ? text : fmt::format("  {}\n{}", heading, text);
}

std::string gain_line(std::string_view prefix, const Gain& gain) {
    const std::string line =
        fmt::format("    {:<28}{:>10}{:>8.2f}x  {}{}", fmt::format("{}{}", prefix, gain.name),
                    milliseconds_text(gain.after.timings.p50_ms), gain.speedup.factor, gain.meaning,
                    gain.speedup.clear     ? ""
                    : gain.meaning.empty() ? "within the noise"
                                           : " (within the noise)");
    return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

std::string gains_section(std::span<const Gain> steps) {
    const BenchRow& tutorial = steps.front().before;
    std::string text = fmt::format("  {:<30}{:>10}{:>9}\n    {:<28}{:>10}{:>9}  the best tutorial loop\n",
                                   "What each step gains", "per frame", "speed-up", tutorial.variant.label(),
                                   milliseconds_text(tutorial.timings.p50_ms), "");
    for (const Gain& gain : steps) text += gain_line(&gain == steps.data() ? "" : "+ ", gain);
    return text + gain_line("", total_gain(steps));
}

nlohmann::ordered_json group_json(const BenchGroup& group) {
    return {{"device", group.device},
            {"scene", group.scene},
            {"width", group.size.width},
            {"height", group.size.height}};
}

nlohmann::ordered_json row_json(const BenchGroup& group, const BenchRow& row) {
    constexpr std::array kinds{"strategy", "tutorial", "step", "floor"};
    nlohmann::ordered_json json = group_json(group);
    json.update({{"kind", kinds[static_cast<std::size_t>(row.variant.kind)]},
                 {"route", row.variant.name},
                 {"emulated", row.variant.emulated},
                 {"auto", row.variant.automatic},
                 {"verified", row.verified},
                 {"problem", row.problem},
                 {"unavailable", row.unavailable},
                 {"frames", row.frames},
                 {"repeats_ms", row.repeats_ms},
                 {"latency_frames", row.latency_frames},
                 {"peak_memory_mib", row.peak_memory_mib}});
    const Timings none{0,
                       missing_time,
                       missing_time,
                       missing_time,
                       {missing_time, missing_time, missing_time, missing_time, missing_time},
                       missing_time};
    json.update(timings_json(row.has_figures() ? row.timings : none));
    return json;
}

}  // namespace

std::string group_title(const BenchGroup& group) {
    return fmt::format("{} at {}x{} on {}", group.scene, group.size.width, group.size.height, group.device);
}

std::string bench_legend(bool details) {
    return fmt::format(
        "  per frame  the median time; less is better\n"
        "  noise      how far the row's {} interleaved repeats stray, either way\n"
        "  in flight  frames started and not yet shown; each beyond the first adds a frame of latency\n"
        "  emulated   the driver cannot share, so clgl's layer answers the sharing calls\n{}\n",
        bench_repeats,
        details ? "  p99        99 frames in 100 are faster. The columns after it are means for one frame\n"
                  "  n/a        the driver does not supply this time\n"
                : "--details shows where each frame's time goes.\n");
}

std::string bench_table(const BenchGroup& group, bool details) {
    std::string text =
        fmt::format("{}\n{:32}{:>10}{:>7}{:>11}", group_title(group), "", "per frame", "noise", "in flight");
    for (const char* heading :
         {"p99", "acquire", "kernel", "hand-over", "present", "CPU", "copied", "memory"}) {
        if (details) text += fmt::format("{:>10}", heading);
    }
    text += '\n' + section(group, Variant::Kind::strategy, "clgl's strategies", details) +
            section(group, Variant::Kind::tutorial, "The loops that tutorials teach", details) +
            section(group, Variant::Kind::lower_bound, "Lower bounds", details);
    const std::vector<Gain> steps = gains(group);
    if (details || steps.empty())
        text += section(group, Variant::Kind::step, "Steps from a tutorial loop to a strategy", details);
    if (!steps.empty()) text += gains_section(steps);
    return text + '\n';
}

std::string bench_json(std::span<const BenchGroup> groups, const std::string& renderer,
                       std::string_view window_system) {
    nlohmann::ordered_json all{{"renderer", renderer},
                               {"window_system", window_system},
                               {"recommendation", recommendation(groups)},
                               {"rows", nlohmann::ordered_json::array()},
                               {"gains", nlohmann::ordered_json::array()}};
    for (const BenchGroup& group : groups) {
        for (const BenchRow& row : group.rows) all["rows"].push_back(row_json(group, row));
        for (const Gain& gain : gains(group)) {
            all["gains"].push_back(group_json(group));
            all["gains"].back().update({{"step", gain.name},
                                        {"from", gain.before.variant.name},
                                        {"to", gain.after.variant.name},
                                        {"speedup", gain.speedup.factor},
                                        {"exceeds_noise", gain.speedup.clear}});
        }
    }
    return all.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace clgl
