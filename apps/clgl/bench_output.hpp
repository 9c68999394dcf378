// The forms of the benchmark's results.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "bench_row.hpp"

namespace clgl {

/// What the columns mean, to print once before the tables.
std::string bench_legend(bool details);
/// With `details`, each row's phases and costs stand where its meaning would.
std::string bench_table(const BenchGroup& group, bool details);
std::string bench_json(std::span<const BenchGroup> groups, const std::string& renderer,
                       std::string_view window_system);
std::string bench_chart(std::span<const BenchGroup> groups, const std::string& renderer);

/// Such as "julia at 1920x1080 on DEVICE".
std::string group_title(const BenchGroup& group);

}  // namespace clgl
