// Several commands that stand for one, each waiting for the one before, in any kind of queue.
#pragma once

#include <array>
#include <span>

#include "driver.hpp"

namespace clgl::layer {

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

    /// The next command, which must not be the first, also waits for `gate`.
    void hold_until(cl_event gate) {
        links_[1] = gate;
        wait_list_ = links_;
    }

    [[nodiscard]] cl_command_queue queue() const { return queue_; }
    [[nodiscard]] cl_event first() const { return first_.get(); }
    [[nodiscard]] cl_event last() const { return last_.get(); }

private:
    cl_command_queue queue_;
    std::span<const cl_event> wait_list_;
    std::array<cl_event, 2> links_{};
    Owned<cl_event> first_;
    Owned<cl_event> last_;
};

}  // namespace clgl::layer
