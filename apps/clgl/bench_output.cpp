#include "bench_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "tutorial_loops.hpp"

namespace clgl {
namespace {

/// The fastest row that ran correctly and fits; null if there is none.
const BenchRow* fastest(const BenchGroup& group, const auto& fits) {
    const BenchRow* best = nullptr;
    for (const BenchRow& row : group) {
        if (row.problem.empty() && fits(row.route) &&
            (best == nullptr || row.timings.p50_ms < best->timings.p50_ms))
            best = &row;
    }
    return best;
}

const BenchRow* named(const BenchGroup& group, std::string_view name) {
    return fastest(group, [&](const Route& route) { return route.name == name; });
}

/// How "auto" stands against the baselines and the floors, and where its gain comes from.
std::string verdict(const BenchGroup& group) {
    const BenchRow* ours = fastest(group, [](const Route& route) { return route.automatic; });
    if (ours == nullptr) return {};
    const BenchRow* textbook = named(group, textbook_loop);
    const BenchRow* tutorial =
        fastest(group, [](const Route& route) { return route.kind == Route::Kind::tutorial; });
    const BenchRow* kernel = named(group, "kernel-alone");
    const BenchRow* present = named(group, "present-alone");

    std::string text;
    const double ms = ours->timings.p50_ms;
    if (textbook != nullptr) {
        const double saved = textbook->timings.mean_ms - ours->timings.mean_ms;
        const double by_kernel =
            textbook->timings.phases.kernel - (kernel != nullptr ? kernel : ours)->timings.phases.kernel;
        text += fmt::format(
            "  auto is {:.1f}x the textbook loop: the kernel saves {:.2f} ms, hand-over and present {:.2f} "
            "ms\n",
            textbook->timings.p50_ms / ms, by_kernel, saved - by_kernel);
    }
    if (tutorial != nullptr)
        text += fmt::format("  auto is {:.1f}x the best tutorial loop, {}\n", tutorial->timings.p50_ms / ms,
                            tutorial->label());
    if (kernel != nullptr && present != nullptr)
        text += fmt::format("  auto takes {:.2f}x the sum of the floors\n",
                            ms / (kernel->timings.p50_ms + present->timings.p50_ms));
    return text;
}

}  // namespace

std::string group_title(const BenchGroup& group) {
    const BenchRow& row = group.front();
    return fmt::format("{} {}x{} on {}", row.scene, row.size.width, row.size.height, row.device);
}

std::string bench_table(const BenchGroup& group) {
    std::string text = group_title(group) +
                       "\n  ms a frame                   median     p99 acquire  kernel handover present     "
                       "CPU MB copied latency peak MiB\n";
    for (const BenchRow& row : group) {
        text += fmt::format("  {:<27}", row.label() + (row.route.automatic ? " = auto" : ""));
        const Timings& t = row.timings;
        text += !row.problem.empty()
                    ? fmt::format(" FAILED: {}\n", row.problem)
                    : fmt::format("{:8.3f}{:8.3f}{:8.3f}{:8.3f}{:9.3f}{:8.3f}{:8.2f}{:10.1f}{:8}{:9.0f}\n",
                                  t.p50_ms, t.p99_ms, t.phases.acquire, t.phases.kernel, t.phases.hand_over,
                                  t.phases.present, t.cpu_ms, t.bytes_copied / 1e6, row.latency_frames,
                                  row.peak_memory_mib);
    }
    return text + verdict(group) + '\n';
}

std::string bench_recommendation(std::span<const BenchGroup> groups) {
    // By the geometric mean, so that the slowest scene does not decide alone. A failure disqualifies.
    struct Score {
        double log_sum = 0;
        bool automatic = false;
    };
    std::map<std::string, std::map<std::string, Score>> devices;
    for (const BenchGroup& group : groups) {
        for (const BenchRow& row : group) {
            if (row.route.kind != Route::Kind::strategy) continue;
            Score& score = devices[row.device][row.route.name];
            score = {score.log_sum + (row.problem.empty() ? std::log(row.timings.p50_ms) : INFINITY),
                     row.route.automatic};
        }
    }
    std::string text;
    for (const auto& [device, scores] : devices) {
        const auto& [name, best] =
            *std::ranges::min_element(scores, {}, [](const auto& entry) { return entry.second.log_sum; });
        if (std::isinf(best.log_sum)) continue;
        text += fmt::format("On {}, use --strategy {}{}.\n", device, name,
                            best.automatic ? ", as auto does" : "");
    }
    return text;
}

std::string bench_json(std::span<const BenchGroup> groups, const std::string& renderer,
                       std::string_view window_system) {
    nlohmann::ordered_json rows = nlohmann::ordered_json::array();
    for (const BenchGroup& group : groups) {
        for (const BenchRow& row : group) {
            rows.push_back({{"device", row.device},
                            {"scene", row.scene},
                            {"width", row.size.width},
                            {"height", row.size.height},
                            {"kind", std::array{"strategy", "tutorial",
                                                "floor"}[static_cast<std::size_t>(row.route.kind)]},
                            {"route", row.route.name},
                            {"emulated", row.route.emulated},
                            {"auto", row.route.automatic},
                            {"verified", row.verified},
                            {"problem", row.problem},
                            {"frames", row.timings.frames},
                            {"latency_frames", row.latency_frames},
                            {"peak_memory_mib", row.peak_memory_mib}});
            rows.back().update(timings_json(row.timings));
        }
    }
    const nlohmann::ordered_json all{{"renderer", renderer},
                                     {"window_system", window_system},
                                     {"recommendation", bench_recommendation(groups)},
                                     {"rows", rows}};
    return all.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace clgl
