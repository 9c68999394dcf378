// Lets Esc and the close button work while the frame loop is stuck in a kernel or a build.
#pragma once

#include <atomic>
#include <future>
#include <thread>

#include "window.hpp"

namespace clgl {

class StallWatch {
public:
    explicit StallWatch(const Window& window);
    ~StallWatch();

    /// The loop is running, and sees the window's events itself.
    void heartbeat() { missed_beats_ = 0; }

private:
    std::atomic<int> missed_beats_ = 0;
    std::promise<void> stop_;
    std::thread thread_;
};

}  // namespace clgl
