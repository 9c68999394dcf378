// The overlay's benchmark, on the current scene, device and size: a little of it between two frames.
#pragma once

#include "bench.hpp"
#include "stage.hpp"

namespace clgl {

class Comparison {
public:
    Comparison(Display& display, Stage& stage) : display_(display), stage_(stage) {}

    void start();
    /// Measures one repeat of one row, which takes a fraction of a second.
    void step();
    /// Stops it, and drops its figures.
    void close();

    [[nodiscard]] bool running() const { return bench_.has_value(); }
    /// From 0 to 1.
    [[nodiscard]] double progress() const { return bench_ ? bench_->progress() : 1; }
    /// It has no rows when closed.
    [[nodiscard]] const BenchGroup& results() const { return bench_ ? bench_->results() : results_; }

private:
    Display& display_;
    Stage& stage_;
    std::optional<Bench> bench_;
    BenchGroup results_;
};

}  // namespace clgl
