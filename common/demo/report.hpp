// What the demo says about its run, to people and to programs.
#pragma once

#include <string>

#include "stage.hpp"

namespace clgl {

/// The route in use, what "auto" passed over on the way to it, and any advice. Lines for stderr.
std::string describe_route(Session& session, const Gl& gl, bool automatic);

std::string describe_timings(Stage& stage);

/// For --report.
std::string report_json(Stage& stage, const Display& display, double first_frame_ms);

}  // namespace clgl
