#include "demo_results.hpp"

#include "console.hpp"
#include "kernel_file.hpp"
#include "os/signals.hpp"
#include "picture_file.hpp"
#include "results.hpp"

namespace clgl {

DemoResults::DemoResults(const DemoOptions& options, Clock::time_point launched)
    : options_(options), launched_(launched), last_frame_at_(launched) {
    std::vector<std::filesystem::path> inputs = source_files(options.kernel);
    inputs.push_back(options.image);
    std::vector<Output> outputs{{"--screenshot", options.screenshot, ".png"},
                                {"--report", options.report, ".json"},
                                {"--trace", options.trace, ".json"}};
    if (!options.record.empty()) {
        recording_.emplace(options.record, options.frames.value_or(DemoOptions::most_frames));
        for (const Output& output : recording_->outputs(outputs)) outputs.push_back(output);
    }
    declare_files(inputs, outputs);
}

bool DemoResults::is_futile() const {
    return recording_ && recording_->failed() && options_.headless && options_.screenshot.empty() &&
           options_.report.empty() && options_.trace.empty();
}

void DemoResults::note_stage(Stage& stage, const Display& display) {
    // Asking the session takes longer than a small frame, so it is done only after a change.
    const std::pair now{stage.starts(), stage.session().strategy().name};
    std::optional<RunSetup> setup;
    if (std::exchange(noted_stage_, now) != now) setup = describe_setup(stage, display);
    const std::lock_guard lock(mutex_);
    if (setup) summary_.setup = *setup;
    summary_.size = stage.loop().size();
    if (summary_.frames > 0 && !summary_.first_frame_ms)
        summary_.first_frame_ms = std::chrono::duration<double, std::milli>(Clock::now() - launched_).count();
}

void DemoResults::note_frame(int index, const std::function<std::future<Pixels>()>& read_pixels) {
    if (recording_) {
        recording_->add(read_pixels());
        show_progress(options_.frames ? (index + 1.0) / *options_.frames : 0,
                      fmt::format("recording frame {}", index + 1));
    }
    // After a slow frame the user may quit before the next one comes, so the screenshot is taken now. The
    // frames that were in flight with it follow at once, and are kept too.
    const auto now = Clock::now();
    if (now - std::exchange(last_frame_at_, now) > std::chrono::milliseconds(100)) frames_to_keep_ = 3;
    const bool keep = frames_to_keep_ > 0 && options_.wants_screenshot() && index + 1 != options_.frames;
    frames_to_keep_ = std::max(frames_to_keep_ - 1, 0);
    std::future<Pixels> pixels = keep ? read_pixels() : std::future<Pixels>();

    const std::lock_guard lock(mutex_);
    summary_.frames = index + 1;
    last_frame_ = std::move(pixels);
}

void DemoResults::save(Stage& stage, Display& display, Trace* trace) {
    noted_stage_ = {};
    note_stage(stage, display);
    const Timings timings = stage.timer().timings();
    if (options_.wants_screenshot() && summary_.frames > 0) {
        // A swap leaves a window's framebuffer undefined, and a video's frame has had its backdrop.
        if (display.window() != nullptr || records_video()) stage.loop().redraw();
        std::future<Pixels> pixels = display.read_pixels();
        const std::lock_guard lock(mutex_);
        last_frame_ = std::move(pixels);
    }
    if (trace != nullptr) display.gl().Finish();  // From here on, nothing may wait for a driver.
    std::call_once(written_, [&] { write(timings, [trace] { return trace->json(); }); });
    if (trace != nullptr && trace->full())
        say("the trace holds only the first {} events", Trace::most_events);
}

void DemoResults::rescue(const FrameTimer* timer, const Trace* trace) {
    std::call_once(written_, [&] {
        if (has_crashed()) {
            if (recording_) recording_->abandon();
            return;
        }
        say("quitting without waiting for the device or the compiler");
        if (timer != nullptr) return write(timer->timings(), [trace] { return trace->json_so_far(); });
        for (const auto& file : {options_.screenshot, options_.report, options_.trace, options_.record}) {
            if (!file.empty())
                lose_result(fmt::format("'{}' is not written: the run had not begun", file.string()));
        }
    });
}

void DemoResults::write(const Timings& timings, const std::function<std::string()>& trace_json) {
    std::unique_lock lock(mutex_);
    const RunSummary summary = summary_;
    std::future<Pixels> last_frame = std::move(last_frame_);
    lock.unlock();

    const auto screenshot = [&] {
        if (last_frame.valid()) return encode_png(last_frame.get());
        throw Error(Fault::failed, "there is no screenshot: the last frame was not finished");
    };
    std::filesystem::path picture;
    if (save_result(options_.screenshot, screenshot)) picture = options_.screenshot;
    save_result(options_.report, [&] { return report_json(summary, timings); });
    save_result(options_.trace, trace_json);
    if (options_.new_screenshot) {
        try {
            picture = save_new_file("clgl", ".png", screenshot());
        } catch (const Error& error) {
            lose_result(error.what());
        }
    }
    put_out(describe_timings(summary, timings));
    if (!picture.empty()) print_out("wrote {}\n", picture.string());
    if (recording_) recording_->finish();
}

}  // namespace clgl
