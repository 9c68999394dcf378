#include "user_events.hpp"

namespace clgl::layer {

void UserEvents::add(cl_event event) {
    const std::lock_guard lock(mutex_);
    unset_.insert(event);
}

void UserEvents::remove(cl_event event) {
    const std::lock_guard lock(mutex_);
    unset_.erase(event);
}

bool UserEvents::any() {
    const std::lock_guard lock(mutex_);
    return !unset_.empty();
}

void UserEvents::await(const std::shared_future<void>& release) {
    using namespace std::chrono_literals;
    const std::thread::id self = std::this_thread::get_id();
    std::unique_lock lock(mutex_);
    // Another thread may be about to set the event, unless this one is known to do that itself.
    const auto patience = sets_own_events_ == self ? 0s : 1s;
    lock.unlock();
    if (release.wait_for(patience) == std::future_status::ready) return;
    lock.lock();
    if (unset_.empty()) {
        lock.unlock();
        release.wait();
        return;
    }
    std::erase_if(postponed_,
                  [](const auto& entry) { return entry.second.wait_for(0s) == std::future_status::ready; });
    postponed_.emplace_back(self, release);
}

void UserEvents::resume() {
    const std::thread::id self = std::this_thread::get_id();
    std::vector<std::shared_future<void>> releases;
    {
        const std::lock_guard lock(mutex_);
        std::erase_if(postponed_, [&](const auto& entry) {
            if (entry.first == self) releases.push_back(entry.second);
            return entry.first == self;
        });
        if (!releases.empty() && unset_.empty()) sets_own_events_ = self;
    }
    for (const auto& release : releases) await(release);
}

}  // namespace clgl::layer
