// What the demo says about its run, to people and to programs.
#pragma once

#include <optional>
#include <string>

#include "stage.hpp"

namespace clgl {

/// The strategy and devices in use, as a line for stderr.
std::string describe_strategy(const Session& session, const Gl& gl);

/// What "auto" tried in vain before it, and any advice. Lines for stderr, or nothing.
std::string remark_on_strategy(const Session& session, bool automatic);

/// What is running, as plain data.
struct RunSetup {
    StrategyInfo strategy;
    std::vector<StrategyInfo> strategies;
    DeviceInfo device;
    std::string renderer;
    std::string window_system;
    bool headless = false;
    std::string scene;
    int frames_in_flight = 0;
};
RunSetup describe_setup(Stage& stage, const Display& display);

struct RunSummary {
    RunSetup setup;
    Size size;
    int frames = 0;
    std::optional<double> first_frame_ms;
};

std::string describe_timings(const RunSummary& run, const Timings& timings);

/// For --report.
std::string report_json(const RunSummary& run, const Timings& timings);

}  // namespace clgl
