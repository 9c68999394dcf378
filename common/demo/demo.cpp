#include "demo.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <csignal>

#include "desktop.hpp"
#include "output_file.hpp"
#include "picture_file.hpp"
#include "report.hpp"
#include "text_file.hpp"
#include "trace.hpp"

namespace clgl {
namespace {

std::atomic<bool> interrupted = false;

/// The first Ctrl-C ends the run in order, with its files written. A second one ends it at once.
void catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int received) {
            interrupted = true;
            std::signal(received, SIG_DFL);
        });
    }
}

/// Fills in what depends on whether there is a display.
void settle_mode(DemoOptions& options) {
    const std::string problem = options.headless ? "" : display_problem();
    const bool wants_picture = !options.screenshot.empty();
    if (!problem.empty()) {
        fmt::print(stderr, "clgl: there is no display ({}), so this run is headless\n", problem);
        options.headless = true;
        if (!wants_picture) options.screenshot = unused_name("clgl", ".png");
    }
    if (options.headless && !options.frames) options.frames = wants_picture ? 1 : 120;
}

const SceneInfo& chosen_scene(const DemoOptions& options) {
    if (options.scene.empty())
        return find_scene(!options.kernel.empty() ? "kernel" : !options.image.empty() ? "filter" : "julia");
    if (!options.kernel.empty() && options.scene != "kernel") {
        throw Error(Fault::bad_input, "--kernel is a scene of its own; leave out --scene " + options.scene);
    }
    return find_scene(options.scene);
}

Size chosen_size(const DemoOptions& options, const Pixels* image) {
    if (options.size) return *options.size;
    if (image == nullptr) return {1280, 720};
    if (options.headless) return image->size;
    // The picture's shape, at a size that fits a small screen and leaves room for the overlay.
    const double scale = std::min(1280.0 / image->size.width, 720.0 / image->size.height);
    return {std::max(static_cast<int>(image->size.width * scale), 320),
            std::max(static_cast<int>(image->size.height * scale), 240)};
}

/// Shows frames until the last, or until the user quits. Returns when the first one was shown.
auto play(Stage& stage, const Gl& gl, Desktop* desktop, bool automatic) {
    std::optional<std::chrono::steady_clock::time_point> first_frame;
    std::string_view announced;
    std::string remarked;
    do {
        if (std::exchange(announced, stage.session().strategy().name) != stage.session().strategy().name) {
            const std::string remarks = remark_on_route(stage.session(), automatic);
            const bool is_news = std::exchange(remarked, remarks) != remarks;
            fmt::print(stderr, "{}{}", describe_route(stage.session(), gl), is_news ? remarks : "");
        }
        if (!(desktop != nullptr ? desktop->step() : stage.loop().step())) break;
        if (!first_frame) first_frame = std::chrono::steady_clock::now();
    } while (!interrupted);
    return first_frame.value_or(std::chrono::steady_clock::now());
}

}  // namespace

int run_demo(DemoOptions options) {
    const auto launched = std::chrono::steady_clock::now();
    catch_interrupts();

    // All that the user can have got wrong comes first, before any driver is started.
    const SceneInfo& scene = chosen_scene(options);
    const Parameters parameters = scene_parameters(scene, options.kernel, options.settings);
    settle_mode(options);
    for (const auto& file : {options.screenshot, options.report, options.trace}) {
        if (!file.empty()) check_writable(file);
    }
    UserFiles files{options.kernel};
    if (!options.kernel.empty()) read_source(options.kernel);
    if (!options.image.empty()) files.image = std::make_shared<const Pixels>(load_picture(options.image));

    Display display(
        {{chosen_size(options, files.image.get()), !options.size, options.window_system, options.gl_debug},
         options.headless,
         options.session.platform,
         options.session.device});
    std::optional<Trace> trace;
    if (!options.trace.empty()) trace.emplace(display.gl());

    Desktop* desktop = nullptr;
    Stage stage(display, {.session = options.session,
                          .scene = scene,
                          .parameters = parameters,
                          .files = files,
                          .frame_clock = options.frames ? FrameClock(*options.frames) : FrameClock(),
                          .frames_in_flight = options.frames_in_flight,
                          .vsync = !options.headless && !options.no_vsync,
                          .overlay =
                              [&desktop] {
                                  if (desktop != nullptr) desktop->draw_overlay();
                              },
                          .trace = trace ? &*trace : nullptr});
    std::optional<Desktop> window;
    if (!options.headless) desktop = &window.emplace(display, stage, options);

    const auto first_frame = play(stage, display.gl(), desktop, options.session.strategy == "auto");
    stage.loop().drain();

    // A result that is sent to stdout must be alone there.
    const bool stdout_is_taken = options.screenshot == "/dev/stdout" || options.report == "/dev/stdout" ||
                                 options.trace == "/dev/stdout";
    std::FILE* out = stdout_is_taken ? stderr : stdout;
    fmt::print(out, "{}", describe_timings(stage));
    if (!options.report.empty()) {
        write_file(options.report,
                   report_json(stage, display,
                               std::chrono::duration<double, std::milli>(first_frame - launched).count()));
    }
    if (trace) {
        write_file(options.trace, trace->json());
        if (trace->full())
            fmt::print(stderr, "clgl: the trace holds only the first {} events\n", Trace::most_events);
    }
    if (!options.screenshot.empty()) {
        if (desktop != nullptr) stage.loop().redraw();  // A swap leaves a window's framebuffer undefined.
        save_png(options.screenshot, display.read_pixels().get());
        fmt::print(out, "wrote {}\n", options.screenshot.string());
    }
    return 0;
}

}  // namespace clgl
