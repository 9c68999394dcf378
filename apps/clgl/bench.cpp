// clgl bench: the timing matrix, beside the tutorial loops and the floors.
#include "bench.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "bench_output.hpp"
#include "cl_devices.hpp"
#include "command_line.hpp"
#include "commands.hpp"
#include "gl_picture.hpp"
#include "output_file.hpp"
#include "tutorial_loops.hpp"

namespace clgl {
namespace {

struct BenchOptions {
    std::string platform;
    std::string device;
    std::optional<WindowSystem> window_system;
    std::vector<std::string> scenes;
    std::vector<std::string> settings;
    std::filesystem::path kernel;
    std::vector<std::string> sizes{"512x512", "1920x1080"};
    std::vector<std::string> strategies;
    bool no_tutorials = false;
    bool no_floors = false;
    double seconds = 0.25;
    std::optional<int> frames;
    std::optional<int> frames_in_flight;
    std::filesystem::path json;
    std::filesystem::path chart;
};

std::vector<Workload> plan_workloads(const BenchOptions& options) {
    std::vector<const SceneInfo*> scenes;
    for (const std::string& name : options.scenes) scenes.push_back(&find_scene(name));
    if (!options.kernel.empty() && options.scenes.empty()) scenes.push_back(&find_scene("kernel"));
    if (scenes.empty())
        std::ranges::copy_if(all_scenes(), std::back_inserter(scenes),
                             [](const SceneInfo* scene) { return scene->name != "kernel"; });

    std::vector<Workload> workloads;
    for (const SceneInfo* scene : scenes) {
        const Parameters parameters = scene_parameters(*scene, options.kernel, options.settings);
        for (const std::string& size : options.sizes) {
            workloads.push_back({*scene,
                                 parameters,
                                 {options.kernel},
                                 parse_size(size),
                                 options.seconds,
                                 options.frames,
                                 options.frames_in_flight});
        }
    }
    return workloads;
}

bool is_wanted(const BenchOptions& options, const Route& route) {
    if (route.kind == Route::Kind::tutorial) return !options.no_tutorials;
    if (route.kind == Route::Kind::floor) return !options.no_floors;
    return options.strategies.empty() ||
           std::ranges::any_of(options.strategies, [&](const std::string& name) {
               return name == route.name || (name == "auto" && route.automatic);
           });
}

/// One line on a terminal, rewritten in place. An empty `doing` wipes it.
void show_progress(double done, std::string_view doing) {
    if (isatty(STDERR_FILENO) == 0) return;
    constexpr int width = 24;
    fmt::print(stderr, "\r\x1b[K");
    if (!doing.empty())
        fmt::print(stderr, "[{:<{}}] {}", std::string(static_cast<std::size_t>(done * width), '#'), width,
                   doing);
}

int run_bench(const BenchOptions& options) {
    const std::vector<Workload> workloads = plan_workloads(options);
    for (const auto& file : {options.json, options.chart}) {
        if (!file.empty()) check_writable(file);
    }
    const std::vector<DeviceEntry> devices = select_devices(options.platform, options.device);
    Display display({{{1, 1}, false, options.window_system}, true});
    for (const Workload& workload : workloads) check_picture_size(display.gl(), workload.size);
    std::FILE* out = options.json == "/dev/stdout" || options.chart == "/dev/stdout" ? stderr : stdout;
    fmt::print(out, "Drawn offscreen by {} ({}). Each last picture is verified.\n\n", display.gl().renderer(),
               display.gl().binding().name);

    std::vector<BenchGroup> groups;
    bool failed = false;
    for (const DeviceEntry& device : devices) {
        Bench bench(display, std::to_string(device.platform_index), std::to_string(device.device_index));
        for (const Workload& workload : workloads) {
            display.draw_offscreen(workload.size);
            BenchGroup group;
            for (const Route& route : bench.routes(workload.scene)) {
                if (!is_wanted(options, route)) continue;
                show_progress(static_cast<double>(groups.size()) /
                                  static_cast<double>(devices.size() * workloads.size()),
                              fmt::format("{} {}x{} {}", workload.scene.name, workload.size.width,
                                          workload.size.height, route.name));
                group.push_back(bench.measure(workload, route));
                failed = failed || !group.back().problem.empty();
            }
            show_progress(0, "");
            if (group.empty()) continue;
            fmt::print(out, "{}", bench_table(groups.emplace_back(std::move(group))));
            std::fflush(out);
        }
    }
    const std::string recommendation = bench_recommendation(groups);
    if (recommendation.empty() && !failed)
        throw Error(Fault::unsupported, "no device can run that strategy; `clgl doctor` says why");
    fmt::print(out, "{}", recommendation);
    if (!options.json.empty())
        write_file(options.json, bench_json(groups, display.gl().renderer(), display.gl().binding().name));
    if (!options.chart.empty()) write_file(options.chart, bench_chart(groups, display.gl().renderer()));
    return failed ? static_cast<int>(Fault::failed) : 0;
}

}  // namespace

Action define_bench(CLI::App& command) {
    const auto options = std::make_shared<BenchOptions>();
    add_device_options(command, options->platform, options->device);
    add_window_system_option(command, options->window_system);
    command.add_option("--strategy", options->strategies, "Only these")
        ->delimiter(',')
        ->check(CLI::IsMember(strategy_choices()));
    command.add_option("--scene", options->scenes, "Only these")->delimiter(',')->type_name("NAME");
    command.add_option("--set", options->settings, "A parameter of those scenes")->type_name("NAME=VALUE");
    command.add_option("--kernel", options->kernel, "Time your own shade() function")
        ->check(CLI::ExistingFile.description(""))
        ->type_name("FILE.cl");
    command.add_option("--size", options->sizes, "These sizes")
        ->delimiter(',')
        ->type_name("WxH")
        ->capture_default_str();
    command.add_flag("--no-tutorials", options->no_tutorials, "Leave out the tutorial loops");
    command.add_flag("--no-floors", options->no_floors, "Leave out the floors");
    command.add_option("--seconds", options->seconds, "How long to time each row")
        ->check(CLI::Range(0.01, 60.0))
        ->capture_default_str();
    command.add_option("--frames", options->frames, "Time so many frames instead")
        ->check(CLI::Range(1, int{FrameTimer::most_frames}));
    command.add_option("--frames-in-flight", options->frames_in_flight, "For the strategies")
        ->check(CLI::Range(1, 3));
    command.add_option("--json", options->json, "Save every figure")->type_name("FILE");
    command.add_option("--chart,--svg", options->chart, "Save a bar chart")->type_name("FILE.svg");
    command.footer("Example: clgl bench --scene gradient,julia --size 1920x1080 --chart bench.svg");
    return [options] { return run_bench(*options); };
}

}  // namespace clgl
