// The forms of the benchmark's results.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "bench_row.hpp"

namespace clgl {

/// The rows of one device, scene and size.
using BenchGroup = std::vector<BenchRow>;

std::string bench_table(const BenchGroup& group);
/// The strategy to use on each device.
std::string bench_recommendation(std::span<const BenchGroup> groups);
std::string bench_json(std::span<const BenchGroup> groups, const std::string& renderer,
                       std::string_view window_system);
std::string bench_chart(std::span<const BenchGroup> groups, const std::string& renderer);

/// Such as "julia 1920x1080 on DEVICE".
std::string group_title(const BenchGroup& group);

}  // namespace clgl
