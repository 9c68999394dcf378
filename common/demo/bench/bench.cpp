#include "bench.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cl_devices.hpp"
#include "cl_errors.hpp"
#include "difference.hpp"
#include "like_for_like.hpp"
#include "lower_bounds.hpp"
#include "os/usage.hpp"
#include "tutorial_loops.hpp"

namespace clgl {
namespace {

/// Rows get different numbers of frames, but all spread theirs over this much of the animation. It is
/// short, so that every frame is nearly the same work, and yet no two are the same picture.
constexpr double animation_seconds = 0.25;
constexpr int fewest_frames = 3;
/// The first use of each frame's memory is slow, and no scene has more frames in flight than this.
constexpr int longest_lead_in = 3;

/// The untimed frames after the timed ones. While those in flight drain, no new one is started.
int lead_out(int lead_in) {
    return lead_in > 1 ? 2 : 0;
}

bool is_wide(const Variant& variant) {
    return variant.kind != Variant::Kind::tutorial && variant.name != like_for_like_step;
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

void Bench::start(Workload workload, const BenchChoice& choice) {
    group_ = {device().name, std::string(workload.scene.name), workload.size};
    workload_.emplace(std::move(workload));
    steps_taken_ = 0;
    replay_.reset();

    add_strategies(choice);
    if (choice.tutorials && workload_->scene.make_painter != nullptr) {
        add_tutorials();
        add_steps();
    }
    if (!choice.lower_bounds) return;
    group_.rows.push_back(
        {{Variant::Kind::lower_bound, "kernel-alone", "computing, with nothing shown", automatic_}});
    group_.rows.push_back(
        {{Variant::Kind::lower_bound, "present-alone", "showing, with nothing computed", automatic_}});
}

void Bench::add_strategies(const BenchChoice& choice) {
    for (const StrategyInfo& strategy : session_.strategies()) {
        // One that was tried and failed gets its row, to show why.
        if (!strategy.problem.empty() && !strategy.failed) continue;
        const std::string name(strategy.name);
        const auto is_named = [&](const std::string& wanted) {
            return name == (wanted == "auto" ? automatic_ : wanted);
        };
        if (!choice.strategies.empty() && std::ranges::none_of(choice.strategies, is_named)) continue;
        group_.rows.push_back({{Variant::Kind::strategy, name, std::string(strategy.summary), name,
                                strategy.emulated, name == automatic_}});
    }
}

void Bench::add_tutorials() {
    const Sharing sharing = device().sharing;
    const bool has_gl_event = has_extension(cl::Device(device().id, true), "cl_khr_gl_event");
    for (const TutorialLoop& loop : tutorial_loops()) {
        const bool shares = !loop.strategy.empty();
        if ((shares && sharing == Sharing::none) || (loop.needs_gl_event && !has_gl_event)) continue;
        group_.rows.push_back(
            {{Variant::Kind::tutorial, std::string(loop.name), std::string(loop.meaning),
              shares ? std::string(loop.strategy) : automatic_, shares && sharing == Sharing::emulated}});
    }
}

/// They lead to auto's strategy, or else to the first that the user named.
void Bench::add_steps() {
    auto goal = std::ranges::find_if(group_.rows, [](const BenchRow& row) { return row.variant.automatic; });
    if (goal == group_.rows.end()) goal = group_.rows.begin();
    if (goal->variant.kind != Variant::Kind::strategy) return;

    const std::string strategy = goal->variant.name;
    const auto add = [&](std::string_view name, std::string meaning) {
        group_.rows.push_back({{Variant::Kind::step, std::string(name), std::move(meaning), strategy}});
    };
    add(like_for_like_step, fmt::format("{}, with the same kernel and triangle", strategy));
    // On other devices a wide kernel is the plain one.
    if ((cl::Device(device().id, true).getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0)
        add(wide_kernel_step, "16 pixels to a work-item");
    add(no_triangle_step, "copied straight into the framebuffer");
}

double Bench::progress() const {
    const std::size_t steps = group_.rows.size() * bench_repeats;
    return steps_taken_ >= steps ? 1 : static_cast<double>(steps_taken_) / static_cast<double>(steps);
}

void Bench::step() {
    BenchRow& row = group_.rows[steps_taken_++ % group_.rows.size()];
    if (!row.problem.empty()) return;
    try {
        naming_cl_errors([&] { measure(row); });
    } catch (const Error& error) {
        row.problem = error.what();
        // Some drivers refuse what tutorials do, which is no failure of this run.
        row.unavailable = row.variant.kind == Variant::Kind::tutorial;
    }
}

void Bench::measure(BenchRow& row) {
    const bool has_state = workload_->scene.make_painter == nullptr;
    if (has_state) row.frames = replay().frames;
    forget_peak_memory();
    std::unique_ptr<Scene> scene = start_variant(row.variant);
    if (row.frames == 0) row.frames = fitting_frames(*scene);

    const int lead_in = has_state ? longest_lead_in : scene->frames_in_flight();
    const int last = lead_in + row.frames + lead_out(lead_in) - 1;
    const double step = has_state ? FrameClock::sixtieth : animation_seconds / last;
    row.latency_frames = run(*scene, lead_in, row.frames, step);
    record(row, lead_out(lead_in));
    scene.reset();

    if (row.variant.kind == Variant::Kind::lower_bound || row.repeats_ms.size() < bench_repeats) return;
    const Pixels shown = display_.read_pixels().get();
    verify(row, shown,
           has_state ? replay().last_picture
                     : paint_directly({workload_->size, last, last * step}, is_wide(row.variant)));
}

void Bench::record(BenchRow& row, int untimed_at_end) const {
    std::vector<FrameSample> samples(timer_.samples().begin(), timer_.samples().end() - untimed_at_end);
    for (FrameSample& sample : samples) {
        // By the device's clock where there is one, which leaves out the waiting.
        if (row.variant.name == "kernel-alone" && !is_missing(sample.phases.kernel))
            sample = {sample.phases.kernel, {.kernel = sample.phases.kernel}};
    }
    const auto earlier = static_cast<double>(row.repeats_ms.size());
    const double cpu_ms = (row.timings.cpu_ms * earlier + timer_.timings().cpu_ms) / (earlier + 1);
    row.repeats_ms.push_back(summarise(samples).p50_ms);
    row.samples.insert(row.samples.end(), samples.begin(), samples.end());
    row.timings = summarise(row.samples);
    row.timings.cpu_ms = cpu_ms;
    row.peak_memory_mib = std::max(row.peak_memory_mib, peak_memory_mib());
}

SceneSetup Bench::setup_for(int frames_in_flight) {
    return {session_,         display_.gl(),   workload_->parameters,
            workload_->files, workload_->size, frames_in_flight};
}

std::unique_ptr<Scene> Bench::start_variant(const Variant& variant) {
    // Or a variant that draws nothing would pass on the picture of the one before.
    display_.canvas().bind();
    display_.gl().Clear(GL_COLOR_BUFFER_BIT);
    session_.switch_strategy(variant.strategy);

    const SceneInfo& scene = workload_->scene;
    switch (variant.kind) {
        case Variant::Kind::tutorial:
            return std::ranges::find(tutorial_loops(), variant.name, &TutorialLoop::name)
                ->make(scene, setup_for(1), timer_);
        case Variant::Kind::step:
            if (variant.name == no_triangle_step) return start_scene(scene, setup_for(1));
            return std::make_unique<LikeForLike>(scene, setup_for(1), timer_, is_wide(variant));
        case Variant::Kind::lower_bound:
            return std::make_unique<LowerBound>(
                start_scene(scene, setup_for(1)),
                variant.name == "kernel-alone" ? Half::kernel : Half::present);
        case Variant::Kind::strategy: break;
    }
    return start_scene(
        scene,
        setup_for(workload_->frames_in_flight.value_or(default_frames_in_flight(display_.gl(), false))));
}

int Bench::fitting_frames(Scene& scene) {
    if (workload_->frames) return *workload_->frames;
    run(scene, scene.frames_in_flight(), fewest_frames, animation_seconds / fewest_frames);
    const double fitting = workload_->seconds * 1000 / bench_repeats / timer_.timings().p50_ms;
    return static_cast<int>(std::clamp<double>(fitting, fewest_frames, FrameTimer::most_frames));
}

int Bench::run(Scene& scene, int lead_in, int timed, double step) {
    FrameClock clock(lead_in + timed + lead_out(lead_in), step);
    FrameLoop loop(display_, session_, scene, clock, timer_);
    timer_.restart(session_.bytes_copied(), lead_in);
    while (loop.step()) {
    }
    loop.drain();
    return loop.most_in_flight();
}

/// The frame as the kernels leave it in a plain buffer, with no sharing and no GL on the way.
Pixels Bench::paint_directly(const Frame& frame, bool wide) {
    const cl::Buffer buffer(cl::Context(session_.context(), true), CL_MEM_READ_WRITE,
                            picture_bytes(frame.size));
    const auto painter = workload_->scene.make_painter(
        setup_for(1), {.wide = wide, .storage = Storage::buffer, .vectorise = wide});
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

/// Runs the scene on the plainest strategy, with one frame in flight. Every row then runs as many frames.
const Bench::Replay& Bench::replay() {
    if (replay_) return *replay_;
    session_.switch_strategy("copy");
    // Capped, because the slowest row may take twenty times as long.
    const int most = workload_->frames.value_or(static_cast<int>(workload_->seconds * 48) + fewest_frames);
    const int frames = std::min(fitting_frames(*start_scene(workload_->scene, setup_for(1))), most);
    run(*start_scene(workload_->scene, setup_for(1)), longest_lead_in, frames, FrameClock::sixtieth);
    return replay_.emplace(Replay{frames, display_.read_pixels().get()});
}

}  // namespace clgl
