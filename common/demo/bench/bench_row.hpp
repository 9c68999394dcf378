// The results of the benchmark.
#pragma once

#include <clgl/size.hpp>
#include <string>
#include <vector>

#include "timings.hpp"

namespace clgl {

/// Each row is measured so many times, in rotation with the others, so that all meet the same disturbances.
inline constexpr std::size_t bench_repeats = 5;

/// The steps from a tutorial loop to a strategy. Each changes one thing from the one before.
inline constexpr std::string_view like_for_like_step = "like for like";
inline constexpr std::string_view wide_kernel_step = "wide kernel";
inline constexpr std::string_view no_triangle_step = "no triangle";

/// A way from the kernel to the framebuffer, or one half of that way.
struct Variant {
    enum class Kind { strategy, tutorial, step, lower_bound };
    Kind kind;
    std::string name;
    /// What it does, in a few words.
    std::string meaning;
    /// The one that the session uses meanwhile.
    std::string strategy;
    bool emulated = false;
    /// It is what "auto" picks.
    bool automatic = false;

    [[nodiscard]] std::string label() const { return name + (emulated ? " (emulated)" : ""); }
};

struct BenchRow {
    Variant variant;

    /// Over the frames of all repeats.
    Timings timings;
    std::vector<FrameSample> samples;
    /// The median frame of each repeat.
    std::vector<double> repeats_ms;
    /// The timed frames of one repeat.
    int frames = 0;
    /// The most frames that were started and not yet shown.
    int latency_frames = 1;
    double peak_memory_mib = 0;
    /// Its last picture was right. Lower bounds make none.
    bool verified = false;
    /// Why it did not run, or what was wrong with its picture.
    std::string problem;
    /// The problem is that this driver cannot run a tutorial loop.
    bool unavailable = false;

    [[nodiscard]] bool has_figures() const { return problem.empty() && !repeats_ms.empty(); }
};

/// The rows of one device, scene and size.
struct BenchGroup {
    std::string device;
    std::string scene;
    Size size;
    std::vector<BenchRow> rows;
};

}  // namespace clgl
