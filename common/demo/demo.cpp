#include "demo.hpp"

#include <algorithm>

#include "backdrop.hpp"
#include "cl_errors.hpp"
#include "console.hpp"
#include "demo_results.hpp"
#include "desktop.hpp"
#include "picture_file.hpp"
#include "quit.hpp"
#include "stall_watch.hpp"
#include "text_file.hpp"

namespace clgl {
namespace {

/// Fills in what depends on whether there is a display.
void settle_mode(DemoOptions& options) {
    const std::string problem = options.headless ? "" : display_problem();
    const bool wants_one_picture = !options.screenshot.empty() && options.record.empty();
    if (!problem.empty()) {
        say("there is no display ({}), so this run is headless", problem);
        options.headless = true;
        options.new_screenshot = options.screenshot.empty() && options.record.empty();
    }
    if (options.headless && !options.frames) options.frames = wants_one_picture ? 1 : 120;
}

FrameClock chosen_clock(const DemoOptions& options) {
    // A recording plays at 60 frames a second, however long each took to make.
    if (!options.frames && options.record.empty()) return {};
    return FrameClock(options.frames.value_or(DemoOptions::most_frames));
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

/// Everything that needs the display.
class Demo {
public:
    Demo(const DemoOptions& options, const SceneInfo& scene, Parameters parameters, const UserFiles& files,
         DemoResults& results)
        : options_(options),
          results_(results),
          display_({{chosen_size(options, files.image.get()), !options.size, options.window_system,
                     options.gl_debug},
                    options.headless,
                    options.session.platform,
                    options.session.device}),
          stall_watch_(options.headless ? nullptr : std::make_unique<StallWatch>(*display_.window())),
          trace_(options.trace.empty() ? nullptr : std::make_unique<Trace>(display_.gl())),
          backdrop_(display_.gl()),
          stage_(display_, {.session = options.session,
                            .scene = scene,
                            .parameters = std::move(parameters),
                            .files = files,
                            .frame_clock = chosen_clock(options),
                            .frames_in_flight = options.frames_in_flight,
                            .vsync = !options.headless && !options.no_vsync,
                            .on_frame = [this](int index) { note_frame(index); },
                            .overlay = [this] { draw_overlay(); },
                            .trace = trace_.get()}) {
        results_.note_stage(stage_, display_);
        if (!options.headless) desktop_.emplace(display_, stage_, options);
    }

    /// Shows frames until the last, or until the user quits, and saves the results.
    void run() {
        const Rescue rescue([this] { results_.rescue(&stage_.timer(), trace_.get()); });
        for (bool more = true; more;) {
            announce_strategy();
            if (stall_watch_) stall_watch_->heartbeat();
            more = (desktop_ ? desktop_->step() : stage_.loop().step()) && !quit_requested() &&
                   !results_.is_futile();
            results_.note_stage(stage_, display_);
        }
        stage_.loop().drain();
        results_.save(stage_, display_, trace_.get());
    }

private:
    void announce_strategy() {
        const Session& session = stage_.session();
        if (std::exchange(announced_, session.strategy().name) == session.strategy().name) return;
        const std::string remarks = remark_on_strategy(session, options_.session.strategy == "auto");
        const bool is_news = std::exchange(remarked_, remarks) != remarks;
        put_err(describe_strategy(session, display_.gl()) + (is_news ? remarks : ""));
    }

    void note_frame(int index) {
        results_.note_frame(index, [this] {
            // Only a PNG of an offscreen frame keeps its transparency.
            if (desktop_ || results_.records_video()) backdrop_.draw(stage_);
            return display_.read_pixels();
        });
    }

    void draw_overlay() {
        if (!desktop_) return;
        backdrop_.draw(stage_);
        desktop_->draw_overlay();
    }

    const DemoOptions& options_;
    DemoResults& results_;
    Display display_;
    std::unique_ptr<StallWatch> stall_watch_;
    std::unique_ptr<Trace> trace_;
    Backdrop backdrop_;
    Stage stage_;
    std::optional<Desktop> desktop_;
    std::string_view announced_;
    std::string remarked_;
};

/// A GPU reports a kernel's bad address as one of these, at some later call.
bool may_be_kernel_fault(const Error& error) {
    constexpr int nvidia_illegal_address = -9999;
    return error.code() == CL_OUT_OF_RESOURCES || error.code() == nvidia_illegal_address ||
           error.code() == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
}

}  // namespace

int run_demo(DemoOptions options) {
    const auto launched = std::chrono::steady_clock::now();
    start_watchdog();

    // All that the user can have got wrong comes first, before any driver is started.
    const SceneInfo& scene = chosen_scene(options);
    const Parameters parameters = scene_parameters(scene, options.kernel, options.settings);
    settle_mode(options);
    DemoResults results(options, launched);
    const Rescue rescue([&results] { results.rescue(nullptr, nullptr); });
    UserFiles files{options.kernel};
    if (!options.kernel.empty()) read_source(options.kernel);
    if (!options.image.empty()) files.image = std::make_shared<const Pixels>(load_picture(options.image));

    try {
        naming_cl_errors([&] { Demo(options, scene, parameters, files, results).run(); });
    } catch (const Error& error) {
        if (options.kernel.empty() || !may_be_kernel_fault(error)) throw;
        throw Error(error.fault(), fmt::format("{}\nThe kernel may have crashed. {}", error.what(),
                                               crash_advice(options.kernel)));
    }
    return 0;
}

}  // namespace clgl
