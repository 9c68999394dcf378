// The layer's environment variables. `clgl exec` has an option for each but the log.
#pragma once

#include <cstdlib>
#include <string>

namespace clgl::layer {

struct Settings {
    bool log = is_on("CLGL_LAYER_LOG");
    bool as_gpu = is_on("CLGL_LAYER_AS_GPU");
    bool emulate = is_on("CLGL_LAYER_EMULATE");
    std::string platform = text("CLGL_LAYER_PLATFORM");
    std::string device = text("CLGL_LAYER_DEVICE");

private:
    static std::string text(const char* variable) {
        const char* value = std::getenv(variable);
        return value != nullptr ? value : "";
    }
    static bool is_on(const char* variable) { return !text(variable).empty() && text(variable) != "0"; }
};

/// Never destroyed, because the program's own statics may still call OpenCL.
inline const Settings& settings() {
    static const auto* const instance = new Settings;
    return *instance;
}

}  // namespace clgl::layer
