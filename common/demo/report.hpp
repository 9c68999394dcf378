// What the demo says about its run, to people and to programs.
#pragma once

#include <string>

#include "stage.hpp"

namespace clgl {

/// The route in use, as a line for stderr.
std::string describe_route(const Session& session, const Gl& gl);

/// What "auto" passed over on the way to it, and any advice. Lines for stderr, or nothing.
std::string remark_on_route(const Session& session, bool automatic);

std::string describe_timings(Stage& stage);

/// For --report.
std::string report_json(Stage& stage, const Display& display, double first_frame_ms);

}  // namespace clgl
