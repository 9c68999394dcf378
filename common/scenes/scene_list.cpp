#include <fmt/core.h>

#include <array>

#include "scene.hpp"
#include "shade_source.hpp"

namespace clgl {

// Each is defined in the file of its name.
const SceneInfo& gradient_scene();
const SceneInfo& julia_scene();
const SceneInfo& filter_scene();
const SceneInfo& life_scene();
const SceneInfo& nbody_scene();
const SceneInfo& postprocess_scene();
const SceneInfo& kernel_scene();
const SceneInfo& volume_scene();
const SceneInfo& hdr_scene();

std::span<const SceneInfo* const> all_scenes() {
    static const std::array scenes{&gradient_scene(), &julia_scene(),  &filter_scene(),
                                   &life_scene(),     &nbody_scene(),  &postprocess_scene(),
                                   &kernel_scene(),   &volume_scene(), &hdr_scene()};
    return scenes;
}

const SceneInfo& find_scene(std::string_view name) {
    std::string names;
    for (const SceneInfo* scene : all_scenes()) {
        if (scene->name == name) return *scene;
        names += fmt::format("{}{}", names.empty() ? "" : ", ", scene->name);
    }
    throw Error(Fault::bad_input, fmt::format("there is no scene '{}'; choose one of {}", name, names));
}

Parameters scene_parameters(const SceneInfo& info, const std::filesystem::path& kernel,
                            std::span<const std::string> settings) {
    Parameters parameters(info.parameters);
    // The scene declares them too, but only once the file has built.
    if (&info == &kernel_scene() && !kernel.empty() && !settings.empty())
        parameters.declare(shade_interface(read_kernel_file(kernel)).parameters);
    for (const std::string& setting : settings) parameters.assign(setting);
    return parameters;
}

}  // namespace clgl
