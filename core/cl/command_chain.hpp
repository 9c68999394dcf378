// Several commands that stand for one, each waiting for the one before, in any kind of queue.
#pragma once

#include <array>
#include <span>

#include "icd.hpp"

namespace clgl::icd {

class CommandChain {
public:
    /// The first command waits for `wait_list`.
    CommandChain(cl_command_queue queue, std::span<const cl_event> wait_list)
        : queue_(queue), wait_list_(wait_list) {}

    /// `enqueue` takes a queue, the wait list's length, the wait list and the event to fill.
    template <typename Enqueue>
    void add(const char* call, Enqueue enqueue) {
        cl_event event = nullptr;
        check(enqueue(queue_, static_cast<cl_uint>(wait_list_.size()),
                      wait_list_.empty() ? nullptr : wait_list_.data(), &event),
              call);
        last_.reset(event);
        if (!first_) first_ = retained(event);
        links_[0] = event;
        wait_list_ = std::span(links_).first(1);
    }

    /// For a clEnqueue* function that ends with the wait list and the event.
    template <typename Function, typename... Args>
    void enqueue(const char* call, Function function, Args... args) {
        add(call, [&](cl_command_queue queue, auto... rest) { return function(queue, args..., rest...); });
    }

    /// A command that only waits.
    void mark() { enqueue("clEnqueueMarkerWithWaitList", driver.clEnqueueMarkerWithWaitList); }

    /// What follows also waits for `gate`.
    void hold_until(cl_event gate) {
        links_ = {last(), gate};
        wait_list_ = links_;
        mark();
    }

    /// Waits for the chain so far, and so for all that it follows.
    [[nodiscard]] cl_int wait() {
        // An idle queue finishes at once, while even a marker has to wake a thread of the driver.
        if (!last_ && wait_list_.empty()) return driver.clFinish(queue_);
        cl_event event = last();
        return driver.clWaitForEvents(1, &event);
    }

    void flush() const { check(driver.clFlush(queue_), "clFlush"); }

    /// Null while the chain has no command.
    [[nodiscard]] cl_event first() const { return first_.get(); }
    /// If it has none, a marker is added.
    [[nodiscard]] cl_event last() {
        if (!last_) mark();
        return last_.get();
    }

private:
    cl_command_queue queue_;
    std::span<const cl_event> wait_list_;
    std::array<cl_event, 2> links_{};
    Owned<cl_event> first_;
    Owned<cl_event> last_;
};

}  // namespace clgl::icd
