// The tie between one GL context and one OpenCL device, and the strategy by which they share.
#pragma once

#include <clgl/devices.hpp>
#include <clgl/observer.hpp>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace clgl {

struct SessionOptions {
    /// "auto" takes the fastest strategy that passes a pixel round trip and can allocate the session's
    /// objects. A strategy named here (see strategy_names) is used or refused.
    std::string strategy = "auto";
    /// An index, or any part of a name in any letter case. Empty lets rank_devices decide.
    std::string platform;
    /// Likewise, or "cpu", "gpu" or "accelerator".
    std::string device;
    /// A context of your own to work in; its first device is used. It is retained.
    cl_context context = nullptr;
    /// An in-order queue of your own, which also gives the context and the device. It is retained.
    cl_command_queue queue = nullptr;
    /// It must outlive the session. With one, the session's own queue has profiling enabled.
    Observer* observer = nullptr;
};

struct StrategyInfo {
    std::string_view name;
    std::string_view summary;
    /// The sharing layer answers its calls, not the driver.
    bool emulated = false;
    /// Why it cannot be used. Empty if it can, or if only a round trip, not yet made, would tell.
    std::string problem;
    /// It has been ruled out by trying it, not merely by what the drivers list.
    bool failed = false;
    /// The kind of `problem`.
    Reason reason = Reason::none;
};

/// "external", "texture", "buffer" and "copy".
CLGL_API std::vector<std::string> strategy_names();

struct SessionState;

/// It can be moved. Its pictures, buffers and programs may outlive it, and all should die before the GL
/// context.
class CLGL_API Session {
public:
    /// Adopts the GL context that is current on this thread: desktop OpenGL 3.3 or newer.
    explicit Session(const SessionOptions& options = {});
    Session(Session&& other) noexcept = default;
    Session& operator=(Session&& other) noexcept;
    ~Session();

    [[nodiscard]] const DeviceInfo& device() const;
    [[nodiscard]] cl_context context() const;
    /// Enqueue all work on shared objects here.
    [[nodiscard]] cl_command_queue queue() const;

    [[nodiscard]] StrategyInfo strategy() const;
    /// All of them, in the order in which "auto" tries them.
    [[nodiscard]] std::vector<StrategyInfo> strategies() const;
    /// Moves every picture and buffer, each with its newest frame, to another strategy or to "auto".
    /// None may be acquired. If it throws, they stay as they were.
    void switch_strategy(std::string_view name);

    /// A running total of what was copied between OpenCL's memory and GL's, drawing aside.
    [[nodiscard]] std::uint64_t bytes_copied() const;

private:
    friend class Acquirable;
    friend class Program;
    /// Throws if this has been moved from.
    [[nodiscard]] const std::shared_ptr<SessionState>& state() const;

    std::shared_ptr<SessionState> state_;
};

}  // namespace clgl
