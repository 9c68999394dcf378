#include <fmt/core.h>

#include <array>

#include "scene.hpp"

namespace clgl {

// Each is defined in the file of its name.
const SceneInfo& gradient_scene();
const SceneInfo& julia_scene();
const SceneInfo& filter_scene();
const SceneInfo& life_scene();
const SceneInfo& nbody_scene();
const SceneInfo& postprocess_scene();
const SceneInfo& kernel_scene();

std::span<const SceneInfo* const> all_scenes() {
    static const std::array scenes{&gradient_scene(), &julia_scene(),       &filter_scene(), &life_scene(),
                                   &nbody_scene(),    &postprocess_scene(), &kernel_scene()};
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

}  // namespace clgl
