#include "report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace clgl {

std::string describe_route(const Session& session, const Gl& gl) {
    return fmt::format("clgl: {} from {} to {} ({})\n", strategy_label(session.strategy()),
                       session.device().name, gl.renderer(), gl.binding().name);
}

std::string remark_on_route(const Session& session, bool automatic) {
    std::string rejected;
    for (const StrategyInfo& strategy : session.strategies()) {
        if (strategy.name == session.strategy().name) break;
        if (strategy.problem.empty()) continue;  // The user passed over it.
        rejected +=
            fmt::format("{}{}: {}", rejected.empty() ? "" : "; ", strategy_label(strategy), strategy.problem);
    }
    std::string text = automatic && !rejected.empty() ? fmt::format("clgl: rejected {}\n", rejected) : "";

    const DeviceInfo& device = session.device();
    const bool is_gpu = (cl::Device(device.id, true).getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    if (is_gpu && !device.drives_gl) {
        text +=
            "clgl: OpenCL and GL seem to run on different devices, so each frame crosses host memory. "
            "To move GL, set DRI_PRIME=1 (Mesa), or "
            "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia\n";
    }
    return text;
}

std::string describe_timings(Stage& stage) {
    const Timings timings = stage.timer().timings();
    const Size size = stage.loop().size();
    const std::string run =
        fmt::format("{} {}x{} by {}, frames: {}", stage.scene_info().name, size.width, size.height,
                    strategy_label(stage.session().strategy()), stage.frame_clock().frames_started());
    if (timings.frames == 0) return run + '\n';
    return fmt::format(
        "{}\n  frame {:.3f} ms median, {:.3f} ms p99, {:.0f} frames/s\n  acquire {:.3f}, kernel {:.3f}, "
        "hand-over {:.3f}, present {:.3f} ms\n",
        run, timings.p50_ms, timings.p99_ms, 1000 / timings.mean_ms, timings.phases.acquire,
        timings.phases.kernel, timings.phases.hand_over, timings.phases.present);
}

std::string report_json(Stage& stage, const Display& display, double first_frame_ms) {
    const Session& session = stage.session();
    nlohmann::ordered_json report{
        {"strategy", session.strategy().name},
        {"emulated", session.strategy().emulated},
        {"rejected", nlohmann::ordered_json::object()},
        {"platform", session.device().platform},
        {"device", session.device().name},
        {"renderer", display.gl().renderer()},
        {"window_system", display.gl().binding().name},
        {"headless", display.window() == nullptr},
        {"scene", stage.scene_info().name},
        {"width", stage.loop().size().width},
        {"height", stage.loop().size().height},
        {"frames", stage.frame_clock().frames_started()},
        {"frames_in_flight", stage.scene().frames_in_flight()},
        {"first_frame_ms", first_frame_ms},
    };
    for (const StrategyInfo& strategy : session.strategies()) {
        if (!strategy.problem.empty()) report["rejected"][std::string(strategy.name)] = strategy.problem;
    }
    report.update(timings_json(stage.timer().timings()));
    return report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace clgl
