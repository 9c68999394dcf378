#include "stage.hpp"

#include <algorithm>

#include "picture_file.hpp"
#include "quit.hpp"

namespace clgl {

std::string strategy_label(const StrategyInfo& strategy) {
    return std::string(strategy.name) + (strategy.emulated ? " (emulated)" : "");
}

Stage::Stage(Display& display, StageSetup setup)
    : display_(display),
      hooks_{std::move(setup.on_frame), std::move(setup.overlay),
             setup.trace != nullptr || display.window() == nullptr
                 ? setup.trace
                 : &own_trace_.emplace(display.gl(), Trace::Keep::only_latest)},
      frames_in_flight_(setup.frames_in_flight.value_or(default_frames_in_flight(display.gl(), setup.vsync))),
      frame_clock_(setup.frame_clock),
      timer_(hooks_.trace) {
    parameters_.emplace(&setup.scene, std::move(setup.parameters));
    setup.session.observer = &timer_;
    session_ = std::make_unique<Session>(setup.session);
    start(*session_, setup.scene, setup.files);
}

void Stage::start(Session& session, const SceneInfo& info, const UserFiles& files) {
    if (loop_) loop_->drain();
    Parameters& parameters = parameters_.try_emplace(&info, info.parameters).first->second;
    auto scene = start_scene(info, {session, display_.gl(), parameters, files, display_.canvas().size,
                                    frames_in_flight_, display_.window() != nullptr});
    loop_.emplace(display_, session, *scene, frame_clock_, timer_, hooks_);
    scene_ = std::move(scene);
    scene_info_ = &info;
    files_ = files;
    ++starts_;
    explain_crashes(info.name == "kernel" ? files.kernel : "");
    // The first use of each frame's memory, and of each kernel, is far slower than the rest.
    timer_.restart(session.bytes_copied(), scene_->frames_in_flight());
}

void Stage::restart_timer() {
    loop().drain();
    timer_.restart(session_->bytes_copied(), scene_->frames_in_flight());
}

void Stage::switch_strategy(std::string_view name) {
    loop_->drain();
    session_->switch_strategy(name);
    loop_.emplace(display_, *session_, *scene_, frame_clock_, timer_, hooks_);
    restart_timer();
}

void Stage::next_strategy() {
    std::vector<std::string> names = strategy_names();
    std::rotate(names.begin(), std::ranges::find(names, session_->strategy().name), names.end());
    for (const std::string& name : std::span(names).subspan(1)) {
        try {
            return switch_strategy(name);
        } catch (const Error& error) {
            // The session remembers the reason, and the overlay shows it.
            if (error.fault() != Fault::unsupported) throw;
        }
    }
}

void Stage::switch_scene(const SceneInfo& scene) {
    start(*session_, scene, files_);
}

void Stage::set_frames_in_flight(int frames) {
    const int before = std::exchange(frames_in_flight_, frames);
    try {
        switch_scene(*scene_info_);
    } catch (...) {
        frames_in_flight_ = before;
        throw;
    }
}

void Stage::switch_device(const DeviceEntry& device) {
    loop_->drain();
    auto session = std::make_unique<Session>(SessionOptions{.platform = std::to_string(device.platform_index),
                                                            .device = std::to_string(device.device_index),
                                                            .observer = &timer_});
    start(*session, *scene_info_, files_);
    session_ = std::move(session);
}

void Stage::open_file(const std::filesystem::path& file) {
    UserFiles files = files_;
    const bool is_kernel = file.extension() == ".cl" || file.extension() == ".CL";
    if (is_kernel) {
        files.kernel = file;
    } else {
        files.image = std::make_shared<const Pixels>(load_picture(file));
    }
    start(*session_, find_scene(is_kernel || scene_info_->name == "kernel" ? "kernel" : "filter"), files);
}

}  // namespace clgl
