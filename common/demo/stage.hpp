// What is running: a device, a strategy and a scene on the frame loop. Each can be changed while it
// runs. A change that fails throws, and leaves the rest running as it was.
#pragma once

#include <map>

#include "cl_devices.hpp"
#include "frame_loop.hpp"
#include "trace.hpp"

namespace clgl {

struct StageSetup {
    SessionOptions session;
    const SceneInfo& scene;
    Parameters parameters;
    UserFiles files;
    FrameClock frame_clock;
    /// By default, whatever suits the device.
    std::optional<int> frames_in_flight;
    bool vsync = false;
    // As in FrameHooks.
    std::function<void(int)> on_frame;
    std::function<void()> overlay;
    Trace* trace = nullptr;
};

/// Such as "buffer (emulated)".
std::string strategy_label(const StrategyInfo& strategy);

class Stage {
public:
    Stage(Display& display, StageSetup setup);

    void switch_strategy(std::string_view name);
    /// The next one that works, in the order of strategy_names.
    void next_strategy();
    /// Also starts the current scene afresh.
    void switch_scene(const SceneInfo& scene);
    void switch_device(const DeviceEntry& device);
    /// Starts the current scene afresh with so many.
    void set_frames_in_flight(int frames);
    /// Forgets the frames so far, because the next ones are other work.
    void restart_timer();
    /// A .cl file as the user's kernel; anything else as their picture.
    void open_file(const std::filesystem::path& file);

    [[nodiscard]] FrameLoop& loop() { return *loop_; }
    [[nodiscard]] FrameClock& frame_clock() { return frame_clock_; }
    [[nodiscard]] FrameTimer& timer() { return timer_; }
    [[nodiscard]] Session& session() { return *session_; }
    [[nodiscard]] Scene& scene() { return *scene_; }
    [[nodiscard]] const SceneInfo& scene_info() const { return *scene_info_; }
    [[nodiscard]] Parameters& parameters() { return parameters_.at(scene_info_); }
    [[nodiscard]] const UserFiles& files() const { return files_; }
    /// Null when offscreen, unless the setup brought one.
    [[nodiscard]] Trace* trace() { return hooks_.trace; }
    /// How often a scene has been started.
    [[nodiscard]] int starts() const { return starts_; }

private:
    void start(Session& session, const SceneInfo& info, const UserFiles& files);

    Display& display_;
    std::optional<Trace> own_trace_;  ///< For a window's timeline, unless the setup brings one.
    FrameHooks hooks_;
    int frames_in_flight_;
    int starts_ = 0;
    FrameClock frame_clock_;
    FrameTimer timer_;
    UserFiles files_;
    std::map<const SceneInfo*, Parameters> parameters_;  ///< A scene keeps its settings while another runs.
    std::unique_ptr<Session> session_;
    const SceneInfo* scene_info_ = nullptr;
    std::unique_ptr<Scene> scene_;
    std::optional<FrameLoop> loop_;
};

}  // namespace clgl
