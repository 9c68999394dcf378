// What is running: a device, a strategy and a scene on the frame loop. Each can be changed while it
// runs. A change that fails throws, and leaves the rest running as it was.
#pragma once

#include <map>

#include "cl_devices.hpp"
#include "frame_loop.hpp"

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

private:
    void start(Session& session, const SceneInfo& info, const UserFiles& files);
    void restart_timer(const Session& session);

    Display& display_;
    std::function<void()> overlay_;
    Trace* trace_;
    int frames_in_flight_;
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
