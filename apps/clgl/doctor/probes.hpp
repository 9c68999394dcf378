// The questions that are put to drivers. Each runs in a child process, and sends the facts named.
#pragma once

#include "child.hpp"

namespace clgl {
class Gl;
class Session;
}  // namespace clgl

namespace clgl::doctor {

/// Some strategies to try on one device with one GL system.
struct Trial {
    std::size_t platform = 0;
    std::size_t device = 0;
    std::string gl;
    std::vector<std::string> strategies;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, platform, device, gl, strategies)

void do_job(const Channel& channel, Job job, const Json& argument);

/// "padded_rows", "targets" and "formats".
void probe_textures(const Channel& channel, const Gl& gl, const Session& session);

}  // namespace clgl::doctor
