#include "analysis.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

namespace clgl {
namespace {

Gain gain_between(std::string name, std::string meaning, const BenchRow& before, const BenchRow& after) {
    // The factor is that of the medians which are printed, so that a reader can check it.
    const Speedup result{before.timings.p50_ms / after.timings.p50_ms,
                         speedup(before.repeats_ms, after.repeats_ms).clear};
    return {std::move(name), std::move(meaning), before, after, result};
}

/// A strategy on one device, over all scenes and sizes.
struct Candidate {
    std::string name;
    bool automatic = false;
    bool failed = false;
    /// For each repeat, the geometric mean, so that the slowest scene does not decide alone.
    std::vector<double> repeats_ms = std::vector<double>(bench_repeats, 1);
};

std::vector<Candidate> candidates(std::span<const BenchGroup> groups, const std::string& device) {
    const auto count = static_cast<double>(std::ranges::count(groups, device, &BenchGroup::device));
    std::map<std::string, Candidate> by_name;
    for (const BenchGroup& group : groups) {
        for (const BenchRow& row : group.rows) {
            if (group.device != device || row.variant.kind != Variant::Kind::strategy) continue;
            Candidate& candidate =
                by_name.try_emplace(row.variant.name, Candidate{row.variant.name, row.variant.automatic})
                    .first->second;
            candidate.failed = candidate.failed || !row.problem.empty();
            for (std::size_t i = 0; i < row.repeats_ms.size(); ++i)
                candidate.repeats_ms[i] *= std::pow(row.repeats_ms[i], 1 / count);
        }
    }
    std::vector<Candidate> all;
    all.reserve(by_name.size());
    for (auto& entry : by_name) all.push_back(std::move(entry.second));
    return all;
}

std::string advice(std::vector<Candidate> candidates) {
    const bool some_failed = std::erase_if(candidates, [](const Candidate& each) { return each.failed; }) > 0;
    if (candidates.empty()) return {};
    std::ranges::sort(candidates, {}, [](const Candidate& each) {
        return std::accumulate(each.repeats_ms.begin(), each.repeats_ms.end(), 1.0, std::multiplies());
    });
    const Candidate& best = candidates.front();
    const std::string use =
        fmt::format("use --strategy {}{}", best.name, best.automatic ? ", as auto does" : "");
    if (candidates.size() == 1)
        return some_failed ? use + ": the others failed" : fmt::format("only {} was measured", best.name);

    std::vector<std::string> close{best.name};
    for (const Candidate& other : std::span(candidates).subspan(1)) {
        if (!speedup(other.repeats_ms, best.repeats_ms).clear) close.push_back(other.name);
    }
    if (close.size() > 1) {
        return fmt::format("it is too close to call between {} and {}",
                           fmt::join(close.begin(), close.end() - 1, ", "), close.back());
    }
    return fmt::format("{}: it is {:.2f}x as fast as the next, {}", use,
                       speedup(candidates[1].repeats_ms, best.repeats_ms).factor, candidates[1].name);
}

}  // namespace

Speedup speedup(std::span<const double> before, std::span<const double> after) {
    // A paired t-test on the logarithms: 95% confidence, with four degrees of freedom.
    static_assert(bench_repeats == 5);
    constexpr double critical_t = 2.776;
    // Memory placement alone moves a row by this much from one run to the next.
    constexpr double least_difference = 0.03;

    const std::size_t pairs = std::min(before.size(), after.size());
    const auto count = static_cast<double>(pairs);
    double mean = 0;
    for (std::size_t i = 0; i < pairs; ++i) mean += std::log(before[i] / after[i]) / count;
    if (pairs < bench_repeats) return {std::exp(mean)};
    double variance = 0;
    for (std::size_t i = 0; i < pairs; ++i)
        variance += std::pow(std::log(before[i] / after[i]) - mean, 2) / (count - 1);
    return {std::exp(mean),
            std::abs(mean) > std::max(critical_t * std::sqrt(variance / count), least_difference)};
}

double noise(const BenchRow& row) {
    const auto [fastest, slowest] = std::ranges::minmax(row.repeats_ms);
    return (slowest - fastest) / 2 / row.timings.p50_ms;
}

std::vector<Gain> gains(const BenchGroup& group) {
    const BenchRow* before = nullptr;
    for (const BenchRow& row : group.rows) {
        if (row.variant.kind != Variant::Kind::tutorial || !row.has_figures()) continue;
        if (before == nullptr || row.timings.p50_ms < before->timings.p50_ms) before = &row;
    }
    if (before == nullptr) return {};

    std::vector<Gain> found;
    for (const BenchRow& row : group.rows) {
        if (row.variant.kind != Variant::Kind::step) continue;
        if (!row.has_figures()) return {};
        found.push_back(gain_between(row.variant.name, row.variant.meaning, *before, row));
        before = &row;
    }
    for (const BenchRow& row : group.rows) {
        if (found.empty() || row.variant.name != before->variant.strategy) continue;
        if (!row.has_figures()) return {};
        if (row.latency_frames == 1) break;
        found.push_back(
            gain_between("frames in flight",
                         fmt::format("{} at once, so each shows up to {} {} later", row.latency_frames,
                                     row.latency_frames - 1, row.latency_frames > 2 ? "frames" : "frame"),
                         *before, row));
    }
    return found;
}

Gain total_gain(std::span<const Gain> gains) {
    return gain_between("all together", "", gains.front().before, gains.back().after);
}

std::string advice_on(std::span<const BenchGroup> groups, const std::string& device) {
    return advice(candidates(groups, device));
}

std::string recommendation(std::span<const BenchGroup> groups) {
    std::string text;
    for (std::string device; const BenchGroup& group : groups) {
        if (std::exchange(device, group.device) == group.device) continue;
        if (const std::string words = advice_on(groups, device); !words.empty())
            text += fmt::format("On {}, {}.\n", device, words);
    }
    return text;
}

}  // namespace clgl
