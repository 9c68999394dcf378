#include "user_events.hpp"

#include <unordered_map>

#include "log.hpp"
#include "threads.hpp"

namespace clgl::layer {

/// One user event, and all that depends on it, however indirectly.
struct UserEvents::Unset {
    struct InQueue {
        int commands = 0;
        int barriers = 0;  ///< Those that later commands wait for: in an in-order queue, all.
    };

    [[nodiscard]] bool delays(cl_command_queue queue, std::span<const cl_event> wait_list,
                              Order order) const {
        if (const auto found = queues.find(queue); found != queues.end()) {
            if ((order.after_earlier ? found->second.commands : found->second.barriers) > 0) return true;
        }
        return std::ranges::any_of(wait_list,
                                   [&](cl_event event) { return event == handle || events.contains(event); });
    }

    cl_event handle = nullptr;
    bool set = false;
    std::unordered_map<cl_command_queue, InQueue> queues;
    std::unordered_map<cl_event, Owned<cl_event>> events;  ///< Retained, so that no handle is reused.
};

UserEvents::Dependencies::Dependencies(UserEvents& owner, cl_command_queue queue,
                                       std::span<const cl_event> wait_list, Order order)
    : owner_(owner), queue_(queue), order_(order) {
    const std::lock_guard lock(owner_.mutex_);
    for (const auto& event : owner_.unset_) {
        if (commands_may_be_unseen || event->delays(queue, wait_list, order)) events_.push_back(event);
    }
    count_in_queue(1);
}

UserEvents::Dependencies::~Dependencies() {
    if (enqueued_ || !any()) return;
    const std::lock_guard lock(owner_.mutex_);
    count_in_queue(-1);
}

void UserEvents::Dependencies::count_in_queue(int change) const {
    for (const auto& event : events_) {
        event->queues[queue_].commands += change;
        if (order_.before_later) event->queues[queue_].barriers += change;
    }
}

void UserEvents::Dependencies::enqueued(cl_event event) {
    enqueued_ = true;
    if (event == nullptr || !any() || commands_may_be_unseen) return;
    const std::lock_guard lock(owner_.mutex_);
    for (const auto& unset : events_) {
        if (!unset->set) unset->events.emplace(event, retained(event));
    }
}

void UserEvents::add(cl_event event) {
    const std::lock_guard lock(mutex_);
    unset_.push_back(std::make_shared<Unset>(Unset{.handle = event}));
}

void UserEvents::abandon(cl_event event) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(unset_, event, &Unset::handle);
    if (found == unset_.end()) return;
    (*found)->handle = nullptr;  // What waits for it now waits for good.
    if ((*found)->queues.empty() || commands_may_be_unseen) unset_.erase(found);
}

bool UserEvents::hold_back(cl_command_queue queue) {
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(
        unset_, [&](const auto& event) { return event->delays(queue, {}, {.after_earlier = true}); });
}

bool UserEvents::all_set(const UnsetList& events) {
    return std::ranges::all_of(events, &Unset::set);
}

void UserEvents::await(const Outcome& release, const UnsetList& events) {
    const auto start = std::chrono::steady_clock::now();
    // The threads are not sampled at one instant, so it takes two samples to show that none can act.
    int blocked_samples = 0;
    for (Duration pause{1}; release.wait_for(pause) != std::future_status::ready;) {
        blocked_samples = other_threads_are_blocked() ? blocked_samples + 1 : 0;
        pause = blocked_samples > 0 ? Duration{1} : std::min(2 * pause, Duration{32});
        const std::lock_guard lock(mutex_);
        if (all_set(events)) break;
        const bool timed_out = std::chrono::steady_clock::now() - start >= timeout_;
        if (!timed_out && blocked_samples < 2) continue;
        log("a release waits for a user event; GL will see its result when clSetUserEventStatus returns");
        postponed_.push_back({release, events, std::this_thread::get_id(), timed_out});
        return;
    }
    release.wait();
}

void UserEvents::was_set(cl_event event, bool may_wait) {
    const std::thread::id self = std::this_thread::get_id();
    decltype(Unset::events) dependants;  // Released after the lock.
    std::vector<PostponedWait> resumed;
    {
        const std::lock_guard lock(mutex_);
        const auto found = std::ranges::find(unset_, event, &Unset::handle);
        if (found == unset_.end()) return;
        const std::shared_ptr<Unset> unset = *found;
        unset_.erase(found);
        unset->set = true;
        dependants.swap(unset->events);
        std::erase_if(postponed_, [&](const PostponedWait& wait) {
            const bool resumes =
                contains(wait.events, unset) && (wait.thread == self || all_set(wait.events));
            if (resumes) resumed.push_back(wait);
            return resumes;
        });
        // A program that sets its own events would otherwise lose the whole timeout in every frame.
        for (const PostponedWait& wait : resumed) {
            if (wait.thread != self) timeout_ = longest_timeout;
            if (wait.thread == self && wait.timed_out) timeout_ /= 8;
        }
    }
    if (!may_wait) return;
    for (const PostponedWait& wait : resumed) await(wait.release, wait.events);
}

}  // namespace clgl::layer
