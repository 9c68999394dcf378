// Keeps a release from waiting for ever.
//
// cl_khr_gl_event orders a thread's later GL commands after its release, and the layer can do that only by
// waiting. But the release may depend on a user event which that same thread has yet to set.
#pragma once

#include <future>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "driver.hpp"

namespace clgl::layer {

/// The user events of one context that the program has not set.
class UserEvents {
public:
    void add(cl_event event);
    void remove(cl_event event);
    [[nodiscard]] bool any();

    /// Waits for a release, though not for long while a user event is unset.
    void await(const std::shared_future<void>& release);
    /// Goes on with the waits that this thread gave up, after it has set a user event.
    void resume();

private:
    std::mutex mutex_;
    std::set<cl_event> unset_;
    std::vector<std::pair<std::thread::id, std::shared_future<void>>> postponed_;
    std::thread::id sets_own_events_;
};

}  // namespace clgl::layer
