// Ends the demo promptly, even while its main thread is stuck in a driver or a kernel has crashed.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace clgl {

/// Starts the watchdog, and makes Ctrl-C, SIGTERM and SIGHUP requests to quit. Call it before any other
/// thread is started.
void start_watchdog();

/// The main thread has a second to finish. Then the watchdog saves the results and ends the process.
void request_quit();
bool quit_requested();

/// While it lives, the watchdog calls `save` on a thread of its own before it ends the process. Of
/// several, only the newest counts.
class Rescue {
public:
    explicit Rescue(std::function<void()> save);
    Rescue(const Rescue&) = delete;
    Rescue& operator=(const Rescue&) = delete;
    /// Never returns once the watchdog has taken over.
    ~Rescue();

private:
    std::function<void()> save_;
    const std::function<void()>* outer_ = nullptr;
};

/// From now on a crash is put down to this kernel file, with advice and exit status 1. Empty for none.
void explain_crashes(const std::filesystem::path& kernel);
std::string crash_advice(const std::filesystem::path& kernel);

}  // namespace clgl
