// What a scene is. To add one: a kernel, a file that defines a SceneInfo, and a line in scene_list.cpp.
#pragma once

#include <clgl/clgl.hpp>
#include <filesystem>
#include <memory>

#include "canvas.hpp"
#include "kernel_file.hpp"
#include "parameters.hpp"
#include "pixels.hpp"
#include "pointer.hpp"

namespace clgl {

struct Frame {
    Size size;
    int index = 0;
    double seconds = 0;
    /// Its drag and wheel are what has gathered since the frame before.
    Pointer pointer;
    /// The same moment again, because the view or a setting changed: simulations must not step.
    bool paused = false;
};

/// The user's --kernel and --image; each may be absent.
struct UserFiles {
    std::filesystem::path kernel;
    std::shared_ptr<const Pixels> image;
    /// What runs while `kernel` has a mistake. Copies share it, so that it outlives a change of scene.
    std::shared_ptr<KernelFile> last_good_kernel = std::make_shared<KernelFile>();
};

/// What it refers to outlives the scene.
struct SceneSetup {
    Session& session;
    const Gl& gl;
    Parameters& parameters;
    UserFiles files;
    Size size;
    int frames_in_flight = 1;
    /// Someone is watching, and can mend a mistake in their file: report it, and carry on.
    bool interactive = false;
};

/// The part of a scene that follows the user's files.
class Reloadable {
public:
    virtual ~Reloadable() = default;
    /// Called about ten times a second in a window, also while paused. True if anything changed.
    virtual bool reload() { return false; }
    /// What the user should mend, such as a build error; empty when all is well.
    [[nodiscard]] virtual std::string problem() const { return {}; }
};

/// The frame loop calls render_input and enqueue for each frame, in order. Up to frames_in_flight
/// frames later, it advances output() and calls draw. The size changes only with no frame in flight.
/// A scene leaves GL's capabilities, such as blending, turned off.
class Scene : public Reloadable {
public:
    /// GL work whose result OpenCL reads.
    virtual void render_input(const Frame& /*frame*/) {}
    /// OpenCL work. It must write output() once.
    virtual void enqueue(const Frame& frame) = 0;
    /// What draw shows, and so what paces the frames. Null where enqueue finishes the frame itself.
    virtual Shared* output() = 0;
    /// The canvas is bound. It may be called again for the same frame.
    virtual void draw(const Canvas& canvas) = 0;

    int frames_in_flight() { return output() != nullptr ? output()->frames_in_flight() : 1; }
};

/// The simplest kind of scene: it only fills a picture, and need not know how that reaches the screen.
class Painter : public Reloadable {
public:
    /// `picture` is an OutPicture of frame.size.
    virtual void paint(cl_mem picture, const Frame& frame) = 0;
};

struct SceneInfo {
    std::string_view name;
    std::string_view summary;
    std::vector<Parameter> parameters;
    // It has one of these. A painter builds its programs with `build`, by which the benchmark runs
    // the very same kernels in the way of the tutorials.
    std::unique_ptr<Painter> (*make_painter)(const SceneSetup&, const BuildOptions& build) = nullptr;
    std::unique_ptr<Scene> (*make_scene)(const SceneSetup&) = nullptr;
    /// What GL gets from OpenCL, for the overlay's diagram.
    enum class Result { picture, vertices, adopted_textures } result = Result::picture;
};

/// In the order of the number keys.
std::span<const SceneInfo* const> all_scenes();
/// Throws Fault::bad_input, listing the scenes.
const SceneInfo& find_scene(std::string_view name);
/// A scene's parameters, or those that the `kernel` file declares, after these "NAME=VALUE" settings.
Parameters scene_parameters(const SceneInfo& info, const std::filesystem::path& kernel,
                            std::span<const std::string> settings);
/// The part of an integer parameter's range at which the session's device still shows a few frames a second.
Parameter::Integers slider_range(const Parameter& parameter, const Session& session, Size frame);
std::unique_ptr<Scene> start_scene(const SceneInfo& info, const SceneSetup& setup);

/// For SceneInfo::make_painter and make_scene.
template <typename Type>
std::unique_ptr<Painter> painter_of(const SceneSetup& setup, const BuildOptions& build) {
    return std::make_unique<Type>(setup, build);
}
template <typename Type>
std::unique_ptr<Scene> scene_of(const SceneSetup& setup) {
    return std::make_unique<Type>(setup);
}

}  // namespace clgl
