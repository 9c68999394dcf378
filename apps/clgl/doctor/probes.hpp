// The questions that are put to drivers. Each of these runs in a child process, and sends the facts named.
#pragma once

#include "child.hpp"

namespace clgl {
class Gl;
class Session;
}  // namespace clgl

namespace clgl::doctor {

/// Throws unless the library loads and is a layer.
void probe_layer(const Channel& channel, const std::string& library);
/// "path" and "platforms". The loader must see only this driver.
void probe_driver(const Channel& channel, const std::string& library);
/// "gl", a GlSystem.
void probe_gl(const Channel& channel, const std::string& system);
/// "drivers", as in LevelZero.
void probe_level_zero(const Channel& channel);
/// With all drivers loaded: "platforms", then "choice".
void probe_automatic(const Channel& channel);

/// Some strategies to try on one device with one GL system.
struct Trial {
    std::size_t platform = 0;
    std::size_t device = 0;
    std::string gl;
    std::vector<std::string> strategies;
};

/// "drives_gl", and a Route under each strategy's name. If `texture` works, also those of probe_textures.
void probe_strategies(const Channel& channel, const Trial& trial);

/// "padded_rows", "targets" and "formats".
void probe_textures(const Channel& channel, const Gl& gl, const Session& session);

}  // namespace clgl::doctor
