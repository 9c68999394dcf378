// The overlay's benchmark: every route on the current scene, device and size, one between two frames.
#pragma once

#include "bench.hpp"
#include "stage.hpp"

namespace clgl {

class Comparison {
public:
    Comparison(Display& display, Stage& stage) : display_(display), stage_(stage) {}

    void start();
    [[nodiscard]] bool running() const { return bench_.has_value(); }
    /// Measures the next route, which takes a fraction of a second.
    void step();
    [[nodiscard]] const std::vector<BenchRow>& rows() const { return rows_; }

private:
    Display& display_;
    Stage& stage_;
    std::optional<Workload> workload_;
    std::optional<Bench> bench_;
    std::vector<Route> routes_;
    std::vector<BenchRow> rows_;
};

}  // namespace clgl
