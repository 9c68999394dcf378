// One result of the benchmark.
#pragma once

#include <clgl/size.hpp>
#include <string>

#include "timings.hpp"

namespace clgl {

/// A way from the kernel to the framebuffer, or one half of that way.
struct Route {
    enum class Kind { strategy, tutorial, floor };
    Kind kind;
    std::string name;
    bool emulated = false;
    /// It is what "auto" picks.
    bool automatic = false;
};

struct BenchRow {
    std::string device;
    std::string scene;
    Size size;
    Route route;

    Timings timings;
    int latency_frames = 1;
    double peak_memory_mib = 0;
    /// Its last picture was right. Floors make none.
    bool verified = false;
    /// Why it did not run, or what was wrong with its picture.
    std::string problem;

    [[nodiscard]] std::string label() const { return route.name + (route.emulated ? " (emulated)" : ""); }
};

}  // namespace clgl
