// Measures routes on one device, on the demo's own frame loop, offscreen.
#pragma once

#include "bench_row.hpp"
#include "frame_loop.hpp"

namespace clgl {

struct Workload {
    const SceneInfo& scene;
    mutable Parameters parameters;  ///< The `kernel` scene declares its own.
    UserFiles files;
    Size size;
    /// How long to time each route, unless `frames` is given.
    double seconds = 0.25;
    std::optional<int> frames;
    std::optional<int> frames_in_flight;
};

class Bench {
public:
    /// It has a session of its own.
    Bench(Display& display, const std::string& platform, const std::string& device);

    /// Those that can run this scene here: strategies, tutorial loops, then floors.
    [[nodiscard]] std::vector<Route> routes(const SceneInfo& scene) const;
    /// The display must be offscreen, at the workload's size. A failure is the row's `problem`.
    BenchRow measure(const Workload& workload, const Route& route);

private:
    /// For a scene with state, whose picture depends on how many frames came before.
    struct Replay {
        const SceneInfo* scene = nullptr;
        Size size;
        int frames = 0;
        Pixels last_picture;
    };

    void fill_row(const Workload& workload, BenchRow& row);
    SceneSetup setup_for(const Workload& workload, int frames_in_flight);
    std::unique_ptr<Scene> start_route(const Workload& workload, const Route& route);
    /// Returns the number of frames that fill the workload's time.
    int warm_up(Scene& scene, const Workload& workload);
    void run(Scene& scene, int frames, double step, int untimed = 0);
    Pixels paint_directly(const Workload& workload, const Frame& frame, bool wide);
    const Replay& replay(const Workload& workload);

    Display& display_;
    FrameTimer timer_;
    Session session_;
    std::string automatic_;
    Replay replay_;
};

}  // namespace clgl
