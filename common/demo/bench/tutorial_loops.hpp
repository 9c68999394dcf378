// The loops that tutorials teach, as baselines. Each runs the scene's own kernels, one pixel to a
// work-item, waits for every step, and draws a textured triangle.
#pragma once

#include "frame_timer.hpp"
#include "scene.hpp"

namespace clgl {

struct TutorialLoop {
    std::string_view name;
    bool uses_gl_sharing;
    /// The scene must be a Painter, and keeps setup.size.
    std::unique_ptr<Scene> (*make)(const SceneInfo&, const SceneSetup&, FrameTimer&);
};

/// The one that needs no extension and no buffer object.
inline constexpr std::string_view textbook_loop = "textbook";

std::span<const TutorialLoop> tutorial_loops();

}  // namespace clgl
