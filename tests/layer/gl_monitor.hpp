// Follows what GL's rules guarantee across contexts. A software renderer hides a missing wait, and a GPU
// shows one only now and then.
#pragma once

namespace clgl::test {

/// While one lives, the EGL contexts that load their functions are watched: the layer's too.
class GlMonitor {
public:
    GlMonitor();
    GlMonitor(const GlMonitor&) = delete;
    GlMonitor& operator=(const GlMonitor&) = delete;
    ~GlMonitor();

    /// Whether every write to a texture is known to be complete.
    [[nodiscard]] static bool all_complete();
    /// How often a context used a texture while another's write might be unfinished, or waited for a fence
    /// that another had not flushed.
    [[nodiscard]] static int races();
    [[nodiscard]] static int memory_barriers();
};

}  // namespace clgl::test
