// clgl bench: the timing matrix, beside the tutorial loops and the lower bounds.
#include "bench.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis.hpp"
#include "bench_output.hpp"
#include "cl_devices.hpp"
#include "command_line.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "gl_picture.hpp"
#include "kernel_file.hpp"
#include "quit.hpp"
#include "results.hpp"

namespace clgl {
namespace {

struct BenchOptions {
    std::string platform;
    std::string device;
    std::optional<WindowSystem> window_system;
    std::vector<std::string> scenes;
    std::vector<std::string> settings;
    std::filesystem::path kernel;
    std::vector<std::string> sizes{"1920x1080"};
    std::vector<std::string> strategies;
    bool no_tutorials = false;
    bool no_lower_bounds = false;
    bool details = false;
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

/// The tutorial loops would then be measured through the layer, although the driver may share elsewhere.
bool withholds_sharing(const DeviceInfo& device) {
    return device.advertises_sharing && device.sharing != Sharing::native;
}

/// On EGL, which needs no display, unless there is one and a driver refuses to share on EGL.
std::unique_ptr<Display> open_display(const BenchOptions& options) {
    const auto open = [&](std::optional<WindowSystem> system) {
        return std::make_unique<Display>(
            DisplayOptions{{{1, 1}, false, system}, true, options.platform, options.device});
    };
    const auto is_withheld = [&] {
        return withholds_sharing(rank_devices(options.platform, options.device).front());
    };
    auto display = open(options.window_system);
    if (options.window_system || !is_withheld() || !display_problem().empty()) return display;
    display.reset();
    try {
        display = open(WindowSystem::glx);
        if (!is_withheld()) return display;
        display.reset();
    } catch (const Error&) {
        display.reset();  // The display has no GLX.
    }
    return open(std::nullopt);
}

int run_bench(const BenchOptions& options) {
    const std::vector<Workload> workloads = plan_workloads(options);
    declare_files(source_files(options.kernel),
                  {{"--json", options.json, ".json"}, {"--chart", options.chart, ".svg"}});
    explain_crashes(options.kernel);
    const std::vector<DeviceEntry> devices = select_devices(options.platform, options.device);
    const std::unique_ptr<Display> opened = open_display(options);
    Display& display = *opened;
    for (const Workload& workload : workloads) check_picture_size(display.gl(), workload.size);
    print_out("Drawn offscreen by {} ({}). Each last picture is verified.\n{}", display.gl().renderer(),
              display.gl().binding().name, bench_legend(options.details));

    std::vector<BenchGroup> groups;
    bool failed = false;
    for (const DeviceEntry& device : devices) {
        Bench bench(display, std::to_string(device.platform_index), std::to_string(device.device_index));
        if (!options.no_tutorials && withholds_sharing(bench.device())) {
            print_out(
                "{} does not share natively on {}. The tutorial loops may be faster with another --gl.\n\n",
                bench.device().name, display.gl().binding().name);
        }
        for (const Workload& workload : workloads) {
            display.draw_offscreen(workload.size);
            bench.start(workload, {options.strategies, !options.no_tutorials, !options.no_lower_bounds});
            for (; bench.progress() < 1; bench.step()) {
                show_progress(
                    (static_cast<double>(groups.size()) + bench.progress()) /
                        static_cast<double>(devices.size() * workloads.size()),
                    fmt::format("{} {}x{}", workload.scene.name, workload.size.width, workload.size.height));
            }
            show_progress(0, "");
            if (bench.results().rows.empty()) continue;
            for (const BenchRow& row : bench.results().rows)
                failed = failed || (!row.problem.empty() && !row.unavailable);
            print_out("{}", bench_table(groups.emplace_back(bench.results()), options.details));
        }
    }
    const std::string advice = recommendation(groups);
    if (advice.empty() && !failed)
        throw Error(Fault::unsupported, "no device can run that strategy; `clgl doctor` says why");
    print_out("{}", advice);
    save_result(options.json,
                [&] { return bench_json(groups, display.gl().renderer(), display.gl().binding().name); });
    save_result(options.chart, [&] { return bench_chart(groups, display.gl().renderer()); });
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
    command.add_flag("--no-tutorials", options->no_tutorials,
                     "Leave out the tutorial loops, and the steps from them");
    command.add_flag("--no-floors", options->no_lower_bounds, "Leave out the lower bounds");
    command.add_flag("--details", options->details, "Show each row's phases, CPU time, copies and memory");
    command.add_option("--seconds", options->seconds, "How long to time each row, over all its repeats")
        ->check(CLI::Range(0.01, 60.0))
        ->capture_default_str();
    command.add_option("--frames", options->frames, "Time so many frames in each repeat instead")
        ->check(CLI::Range(1, int{FrameTimer::most_frames}));
    command.add_option("--frames-in-flight", options->frames_in_flight, "For the strategies")
        ->check(CLI::Range(1, 3));
    command.add_option("--json", options->json, "Save every figure")->type_name("FILE");
    command.add_option("--chart,--svg", options->chart, "Save a bar chart")->type_name("FILE.svg");
    command.footer("Example: clgl bench --scene gradient,julia --size 1920x1080 --chart bench.svg");
    return [options] { return run_bench(*options); };
}

}  // namespace clgl
