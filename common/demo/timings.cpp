#include "timings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

namespace clgl {

std::string milliseconds_text(double time) {
    if (is_missing(time)) return "n/a";
    return fmt::format("{:.{}f} ms", time, time < 1 ? 3 : time < 10 ? 2 : time < 100 ? 1 : 0);
}

Timings summarise(std::span<const FrameSample> samples) {
    Timings timings{.frames = samples.size()};
    if (samples.empty()) return timings;

    const double share = 1.0 / static_cast<double>(samples.size());
    std::vector<double> times;
    for (const FrameSample& sample : samples) {
        times.push_back(sample.frame_ms);
        timings.mean_ms += sample.frame_ms * share;
        timings.bytes_copied += sample.bytes_copied * share;
        for (const auto& [name, member] : phase_names)
            timings.phases.*member += sample.phases.*member * share;
    }
    std::ranges::sort(times);
    const auto nearest_rank = [&](std::size_t percent) {
        return times[(times.size() * percent + 99) / 100 - 1];
    };
    timings.p50_ms = nearest_rank(50);
    timings.p99_ms = nearest_rank(99);
    return timings;
}

nlohmann::ordered_json timings_json(const Timings& timings) {
    nlohmann::ordered_json json{
        {"frame_ms", {{"mean", timings.mean_ms}, {"p50", timings.p50_ms}, {"p99", timings.p99_ms}}}};
    for (const auto& [name, member] : phase_names) json["phase_ms"][name] = timings.phases.*member;
    json["cpu_ms"] = timings.cpu_ms;
    json["bytes_copied"] = std::llround(timings.bytes_copied);
    return json;
}

}  // namespace clgl
