// Measures the ways to the framebuffer on one device, on the demo's own frame loop, offscreen.
#pragma once

#include "bench_row.hpp"
#include "frame_loop.hpp"

namespace clgl {

struct Workload {
    const SceneInfo& scene;
    mutable Parameters parameters;  ///< The `kernel` scene declares its own.
    UserFiles files;
    Size size;
    /// How long to time each row, over all its repeats.
    double seconds = 0.25;
    /// So many in each repeat instead.
    std::optional<int> frames;
    std::optional<int> frames_in_flight;
};

/// Which rows to measure.
struct BenchChoice {
    /// Names, or "auto". Empty means all.
    std::vector<std::string> strategies;
    /// And the steps from them to a strategy.
    bool tutorials = true;
    bool lower_bounds = true;
};

class Bench {
public:
    /// It has a session of its own.
    Bench(Display& display, const std::string& platform, const std::string& device);

    /// Lists the rows that can run here, with no figures yet.
    void start(Workload workload, const BenchChoice& choice);
    /// Measures one repeat of the row that is next in rotation. A failure becomes that row's `problem`.
    /// The display must be offscreen, at the workload's size.
    void step();
    /// From 0 to 1, where no step is left.
    [[nodiscard]] double progress() const;

    [[nodiscard]] const BenchGroup& results() const { return group_; }
    [[nodiscard]] const DeviceInfo& device() const { return session_.device(); }

private:
    /// For a scene with state, whose picture depends on how many frames came before.
    struct Replay {
        int frames = 0;
        Pixels last_picture;
    };

    void add_strategies(const BenchChoice& choice);
    void add_tutorials();
    void add_steps();
    void measure(BenchRow& row);
    void record(BenchRow& row, int untimed_at_end) const;
    SceneSetup setup_for(int frames_in_flight);
    std::unique_ptr<Scene> start_variant(const Variant& variant);
    /// The number of frames that fill one repeat's time.
    int fitting_frames(Scene& scene);
    /// Returns the most frames that were in flight.
    int run(Scene& scene, int lead_in, int timed, double step);
    Pixels paint_directly(const Frame& frame, bool wide);
    const Replay& replay();

    Display& display_;
    FrameTimer timer_;
    Session session_;
    std::string automatic_;
    std::optional<Workload> workload_;
    BenchGroup group_;
    std::size_t steps_taken_ = 0;
    std::optional<Replay> replay_;
};

}  // namespace clgl
