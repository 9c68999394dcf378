#include "report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace clgl {

std::string describe_strategy(const Session& session, const Gl& gl) {
    return fmt::format("clgl: {} from {} to {} ({})\n", strategy_label(session.strategy()),
                       session.device().name, gl.renderer(), gl.binding().name);
}

std::string remark_on_strategy(const Session& session, bool automatic) {
    std::string rejected;
    for (const StrategyInfo& strategy : session.strategies()) {
        if (strategy.name == session.strategy().name) break;
        if (!strategy.failed) continue;
        rejected +=
            fmt::format("{}{}: {}", rejected.empty() ? "" : "; ", strategy_label(strategy), strategy.problem);
    }
    std::string text = automatic && !rejected.empty() ? fmt::format("clgl: rejected {}\n", rejected) : "";

    const DeviceInfo& device = session.device();
    // A simulator such as Oclgrind claims every type.
    const cl_device_type type = cl::Device(device.id, true).getInfo<CL_DEVICE_TYPE>();
    const bool is_gpu = (type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU)) == CL_DEVICE_TYPE_GPU;
    if (is_gpu && !device.drives_gl) {
        text +=
            "clgl: OpenCL and GL seem to run on different devices, so each frame crosses host memory. "
            "To move GL, set DRI_PRIME=1 (Mesa), or "
            "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia. "
            "On Windows, choose the GPU in the graphics settings\n";
    }
    return text;
}

RunSetup describe_setup(Stage& stage, const Display& display) {
    const Session& session = stage.session();
    return {.strategy = session.strategy(),
            .strategies = session.strategies(),
            .device = session.device(),
            .renderer = std::string(display.gl().renderer()),
            .window_system = std::string(display.gl().binding().name),
            .headless = display.window() == nullptr,
            .scene = std::string(stage.scene_info().name),
            .frames_in_flight = stage.scene().frames_in_flight()};
}

std::string describe_timings(const RunSummary& run, const Timings& timings) {
    const std::string title = fmt::format("{} {}x{} by {}, frames: {}", run.setup.scene, run.size.width,
                                          run.size.height, strategy_label(run.setup.strategy), run.frames);
    if (timings.frames == 0) return title + '\n';
    return fmt::format(
        "{}\n  frame {} median, {} p99, {:.0f} frames/s\n  acquire {}, kernel {}, hand-over {}, present {}\n",
        title, milliseconds_text(timings.p50_ms), milliseconds_text(timings.p99_ms), 1000 / timings.mean_ms,
        milliseconds_text(timings.phases.acquire), milliseconds_text(timings.phases.kernel),
        milliseconds_text(timings.phases.hand_over), milliseconds_text(timings.phases.present));
}

std::string report_json(const RunSummary& run, const Timings& timings) {
    using Json = nlohmann::ordered_json;
    const RunSetup& setup = run.setup;
    Json report{
        {"strategy", setup.strategy.name},
        {"emulated", setup.strategy.emulated},
        {"rejected", Json::object()},
        {"platform", setup.device.platform},
        {"device", setup.device.name},
        {"renderer", setup.renderer},
        {"window_system", setup.window_system},
        {"headless", setup.headless},
        {"scene", setup.scene},
        {"width", run.size.width},
        {"height", run.size.height},
        {"frames", run.frames},
        {"frames_in_flight", setup.frames_in_flight},
        {"first_frame_ms", run.first_frame_ms.value_or(missing_time)},
    };
    for (const StrategyInfo& strategy : setup.strategies) {
        if (!strategy.problem.empty()) report["rejected"][std::string(strategy.name)] = strategy.problem;
    }
    report.update(timings_json(timings));
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace clgl
