// The loops that tutorials teach, as baselines. Each runs the scene's own kernels, one pixel to a
// work-item, waits for every step, and draws a textured triangle.
#pragma once

#include "frame_timer.hpp"
#include "scene.hpp"

namespace clgl {

struct TutorialLoop {
    std::string_view name;
    std::string_view meaning;
    /// The one with the same sharing calls, if it makes any. Where that is ruled out, they may crash the
    /// driver.
    std::string_view strategy;
    bool needs_gl_event;
    /// The scene must be a Painter, and keeps setup.size.
    std::unique_ptr<Scene> (*make)(const SceneInfo&, const SceneSetup&, FrameTimer&);
};

std::span<const TutorialLoop> tutorial_loops();

}  // namespace clgl
