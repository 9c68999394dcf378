#include "stall_watch.hpp"

#include "pending_quit.hpp"
#include "quit.hpp"

namespace clgl {

StallWatch::StallWatch(const Window& window)
    : thread_([this, handle = window.handle(), stopped = stop_.get_future()] {
          while (stopped.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout) {
              if (++missed_beats_ >= 3 && quit_is_pending(handle)) return request_quit();
          }
      }) {}

StallWatch::~StallWatch() {
    stop_.set_value();
    thread_.join();
}

}  // namespace clgl
