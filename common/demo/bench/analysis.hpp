// What the benchmark's figures allow one to say.
#pragma once

#include <span>

#include "bench_row.hpp"

namespace clgl {

struct Speedup {
    double factor = 1;
    /// It differs from 1 by more than the noise between repeats can explain.
    bool clear = false;
};

/// How much faster `after` is than `before`. Each holds the times of the same interleaved repeats.
Speedup speedup(std::span<const double> before, std::span<const double> after);

/// Half the range of a row's repeats, as a share of its median.
double noise(const BenchRow& row);

/// What one change brings. The rows are the group's.
struct Gain {
    std::string name;
    std::string meaning;
    const BenchRow& before;
    const BenchRow& after;
    Speedup speedup;
};

/// From the best tutorial loop, one change at a time, to a strategy. Empty unless all those rows have
/// figures.
std::vector<Gain> gains(const BenchGroup& group);
/// All of them together. There must be some.
Gain total_gain(std::span<const Gain> gains);

/// Which strategy to use, or that it is too close to call, as the end of a sentence. Empty if none ran.
std::string advice_on(std::span<const BenchGroup> groups, const std::string& device);
/// The same as one line for each device.
std::string recommendation(std::span<const BenchGroup> groups);

}  // namespace clgl
