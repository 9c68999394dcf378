#include "bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "cl_errors.hpp"
#include "difference.hpp"
#include "lower_bounds.hpp"
#include "tutorial_loops.hpp"

namespace clgl {
namespace {

constexpr int warm_up_frames = 6;
/// Routes get different numbers of frames, but all spread theirs over this much of the animation,
/// so that a scene whose work varies gives each the same.
constexpr double animation_seconds = 10;

void forget_peak_memory() {
    std::ofstream("/proc/self/clear_refs") << "5";
}

double peak_memory_mib() {
    std::ifstream status("/proc/self/status");
    double kib = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> kib;
    }
    return kib / 1024;
}

void verify(BenchRow& row, const Pixels& shown, const Pixels& expected) {
    const std::size_t wrong = compare_pixels(shown, expected, 1).differing_pixels;
    row.verified = wrong == 0;
    if (!row.verified) row.problem = fmt::format("{} pixels of the last picture are wrong", wrong);
}

}  // namespace

Bench::Bench(Display& display, const std::string& platform, const std::string& device)
    : display_(display),
      session_({.platform = platform, .device = device, .observer = &timer_}),
      automatic_(session_.strategy().name) {}

std::vector<Route> Bench::routes(const SceneInfo& scene) const {
    std::vector<Route> routes;
    for (const StrategyInfo& strategy : session_.strategies()) {
        // One that was tried and failed gets its row, to show why.
        if (!strategy.problem.empty() && !strategy.failed) continue;
        routes.push_back({Route::Kind::strategy, std::string(strategy.name), strategy.emulated,
                          strategy.name == automatic_});
    }
    const Sharing sharing = session_.device().sharing;
    for (const TutorialLoop& loop : tutorial_loops()) {
        if (scene.make_painter == nullptr || (loop.uses_gl_sharing && sharing == Sharing::none)) continue;
        routes.push_back({Route::Kind::tutorial, std::string(loop.name),
                          loop.uses_gl_sharing && sharing == Sharing::emulated});
    }
    routes.push_back({Route::Kind::floor, "kernel-alone"});
    routes.push_back({Route::Kind::floor, "present-alone"});
    return routes;
}

BenchRow Bench::measure(const Workload& workload, const Route& route) {
    BenchRow row{session_.device().name, std::string(workload.scene.name), workload.size, route};
    try {
        naming_cl_errors([&] { fill_row(workload, row); });
    } catch (const Error& error) {
        row.problem = error.what();
    }
    return row;
}

void Bench::fill_row(const Workload& workload, BenchRow& row) {
    const bool has_state = workload.scene.make_painter == nullptr;
    const int replay_frames = has_state ? replay(workload).frames : 0;
    forget_peak_memory();
    std::unique_ptr<Scene> scene = start_route(workload, row.route);
    const int fitting_frames = warm_up(*scene, workload);
    const int frames = has_state ? replay_frames : fitting_frames;
    const double step = has_state ? FrameClock::sixtieth : animation_seconds / frames;
    run(*scene, frames, step);

    row.timings = timer_.timings();
    row.latency_frames = scene->frames_in_flight();
    row.peak_memory_mib = peak_memory_mib();
    scene.reset();
    if (row.route.name == "kernel-alone") {
        // By the device's clock, which leaves out the waiting.
        std::vector<FrameSample> samples;
        for (const FrameSample& sample : timer_.samples())
            samples.push_back({sample.phases.kernel, {.kernel = sample.phases.kernel}});
        row.timings = summarise(samples);
    }
    if (row.route.kind == Route::Kind::floor) return;

    const Pixels shown = display_.read_pixels().get();
    const Frame last{workload.size, frames - 1, (frames - 1) * step};
    verify(row, shown,
           has_state ? replay_.last_picture
                     : paint_directly(workload, last, row.route.kind == Route::Kind::strategy));
}

SceneSetup Bench::setup_for(const Workload& workload, int frames_in_flight) {
    return {session_, display_.gl(), workload.parameters, workload.files, workload.size, frames_in_flight};
}

std::unique_ptr<Scene> Bench::start_route(const Workload& workload, const Route& route) {
    // Or a route that draws nothing would pass on the picture of the one before.
    display_.canvas().bind();
    display_.gl().Clear(GL_COLOR_BUFFER_BIT);

    session_.switch_strategy(route.kind == Route::Kind::strategy ? route.name : automatic_);
    if (route.kind == Route::Kind::tutorial) {
        return std::ranges::find(tutorial_loops(), route.name, &TutorialLoop::name)
            ->make(workload.scene, setup_for(workload, 1), timer_);
    }
    if (route.kind == Route::Kind::floor) {
        return std::make_unique<LowerBound>(start_scene(workload.scene, setup_for(workload, 1)),
                                            route.name == "kernel-alone" ? Half::kernel : Half::present);
    }
    return start_scene(workload.scene,
                       setup_for(workload, workload.frames_in_flight.value_or(
                                               default_frames_in_flight(display_.gl(), false))));
}

int Bench::warm_up(Scene& scene, const Workload& workload) {
    run(scene, warm_up_frames, animation_seconds / warm_up_frames, warm_up_frames / 2);
    const double fitting = workload.seconds * 1000 / timer_.timings().mean_ms;
    return workload.frames.value_or(
        static_cast<int>(std::clamp<double>(fitting, warm_up_frames, FrameTimer::most_frames)));
}

void Bench::run(Scene& scene, int frames, double step, int untimed) {
    FrameClock frame_clock(frames, step);
    FrameLoop loop(display_, session_, scene, frame_clock, timer_);
    timer_.restart(session_.bytes_copied(), untimed);
    while (loop.step()) {
    }
    loop.drain();
}

/// The frame as the kernels leave it in a plain buffer, with no sharing and no GL on the way.
Pixels Bench::paint_directly(const Workload& workload, const Frame& frame, bool wide) {
    const cl::Buffer buffer(cl::Context(session_.context(), true), CL_MEM_READ_WRITE,
                            picture_bytes(frame.size));
    const auto painter =
        workload.scene.make_painter(setup_for(workload, 1), {.wide = wide, .storage = Storage::buffer});
    painter->paint(buffer(), frame);

    Pixels pixels{frame.size, std::vector<std::uint8_t>(frame.size.pixels() * 4)};
    const std::size_t row_bytes = std::size_t{4} * frame.size.width;
    cl::CommandQueue(session_.queue(), true)
        .enqueueReadBufferRect(buffer, CL_TRUE, {0, 0, 0}, {0, 0, 0},
                               {row_bytes, static_cast<std::size_t>(frame.size.height), 1},
                               std::size_t{4} * row_stride(frame.size.width), 0, row_bytes, 0,
                               pixels.rgba.data());
    for (std::size_t i = 0; i < pixels.rgba.size(); i += 4) std::swap(pixels.rgba[i], pixels.rgba[i + 2]);
    return pixels;
}

/// Runs the scene once on the plainest route, with one frame in flight. Every route then runs as many frames.
const Bench::Replay& Bench::replay(const Workload& workload) {
    if (replay_.scene == &workload.scene && replay_.size == workload.size) return replay_;
    session_.switch_strategy("copy");
    const auto scene = start_scene(workload.scene, setup_for(workload, 1));
    // Capped, because the slowest route may take twenty times as long.
    const int frames =
        std::min(warm_up(*scene, workload),
                 workload.frames.value_or(static_cast<int>(workload.seconds * 240) + warm_up_frames));
    run(*scene, frames, FrameClock::sixtieth);
    return replay_ = {&workload.scene, workload.size, frames, display_.read_pixels().get()};
}

}  // namespace clgl
