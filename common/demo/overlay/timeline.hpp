// The last frames on three lanes: the host, OpenCL and OpenGL.
#pragma once

#include "figures.hpp"
#include "widgets.hpp"

namespace clgl::ui {

/// With a time axis beneath. Returns true while the pointer is over the lanes.
bool timeline(Box box, const Figures& figures);
/// Each phase's colour, name and mean time, on one line.
void phase_legend(Box box, const Timings& timings);
/// The frame time in large type, its graph, and what a frame costs.
void frame_times(Box box, const Figures& figures);

}  // namespace clgl::ui
