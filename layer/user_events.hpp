// Which commands wait for a user event that the program has not set.
//
// cl_khr_gl_event orders a thread's later GL commands after its release, and the layer can do that only by
// waiting. That is safe unless the release depends on a user event which that same thread has yet to set.
#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include "driver.hpp"

namespace clgl::layer {

/// A command's place in its queue, apart from its wait list.
struct Order {
    bool after_earlier = false;
    bool before_later = false;
};

/// The status with which an acquire or release ends.
using Outcome = std::shared_future<cl_int>;

/// Set once the program has looked up an extension's enqueue function, whose calls pass the layer by.
inline std::atomic<bool> commands_may_be_unseen = false;

/// The unset user events of one context.
class UserEvents {
    struct Unset;
    using UnsetList = std::vector<std::shared_ptr<Unset>>;

public:
    /// The unset user events that one command depends on. Make it before the command is enqueued, since the
    /// call may block while other threads use the queue. Without `enqueued`, it leaves no trace.
    class Dependencies {
    public:
        Dependencies(UserEvents& owner, cl_command_queue queue, std::span<const cl_event> wait_list,
                     Order order);
        Dependencies(const Dependencies&) = delete;
        Dependencies& operator=(const Dependencies&) = delete;
        ~Dependencies();

        [[nodiscard]] bool any() const { return !events_.empty(); }
        /// `event` is the command's, or null.
        void enqueued(cl_event event);
        /// Waits for the command, a release, unless it seems that only this thread can set the events. Then
        /// the wait moves into clSetUserEventStatus.
        void await(const Outcome& release) const { owner_.await(release, events_); }

    private:
        void count_in_queue(int change) const;

        UserEvents& owner_;
        cl_command_queue queue_;
        Order order_;
        UnsetList events_;
        bool enqueued_ = false;
    };

    void add(cl_event event);
    /// The program has released the event without setting it.
    void abandon(cl_event event);
    /// The program has set the event. Waits for the releases that were left behind it, if `may_wait`.
    void was_set(cl_event event, bool may_wait);

    /// Whether any command in the queue depends on an unset user event.
    [[nodiscard]] bool hold_back(cl_command_queue queue);

private:
    using Duration = std::chrono::milliseconds;
    /// How long a release waits for another thread to set an event, if there is one that could.
    static constexpr Duration longest_timeout{3000};

    struct PostponedWait {
        Outcome release;
        UnsetList events;
        std::thread::id thread;
        bool timed_out;
    };

    void await(const Outcome& release, const UnsetList& events);
    static bool all_set(const UnsetList& events);

    std::mutex mutex_;
    UnsetList unset_;
    std::vector<PostponedWait> postponed_;
    Duration timeout_ = longest_timeout;
};

}  // namespace clgl::layer
