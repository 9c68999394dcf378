#include <fmt/core.h>

#include <array>

#include "scene.hpp"

namespace clgl {

// Each is defined in the file of its name.
const SceneInfo& gradient_scene();
const SceneInfo& julia_scene();

std::span<const SceneInfo* const> all_scenes() {
    static const std::array scenes{&gradient_scene(), &julia_scene()};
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
