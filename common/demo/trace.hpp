// The host's, OpenCL's and GL's work on one clock: for the overlay's timeline, and for --trace.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "gl_objects.hpp"

namespace clgl {

class Trace {
public:
    using Clock = std::chrono::steady_clock;
    enum class Track { host = 1, opencl, opengl };
    struct Event {
        Track track;
        std::string name;
        int frame;
        Clock::time_point begin, end;
        /// What GL copied meanwhile between a shared buffer and a texture.
        std::uint64_t bytes_copied = 0;
    };
    /// About 30,000 frames. Later ones are left out of the JSON, and `full` says so.
    static constexpr std::size_t most_events = 300'000;
    enum class Keep { all, only_latest };

    explicit Trace(const Gl& gl, Keep keep = Keep::all);

    /// Unless it keeps all, it records only while a timeline is shown, because GL's queries are not free.
    void set_watched(bool watched) { watched_ = watched; }
    [[nodiscard]] bool recording() const { return keep_ == Keep::all || watched_; }

    void add(Event event);
    /// Times the GL commands issued between these two on GL's own side, with timestamp queries.
    void begin_gl(const char* name, int frame);
    void end_gl(std::uint64_t bytes_copied);

    /// The events of the last few dozen frames, in no particular order.
    [[nodiscard]] const std::deque<Event>& latest() const { return latest_; }
    void forget_latest() { latest_.clear(); }

    [[nodiscard]] bool full() const { return events_.size() >= most_events; }
    /// In the Chrome format, which Perfetto opens. It waits for GL's last timestamps.
    [[nodiscard]] std::string json();
    /// The same without GL's last spans, and with no call to a driver. Any thread may ask.
    [[nodiscard]] std::string json_so_far() const;

private:
    struct GlSpan {
        Event event;
        GlQuery begin, end;
    };
    void compare_clocks();
    void collect_gl_spans();

    const Gl& gl_;
    Keep keep_;
    bool watched_ = false;
    Clock::time_point origin_ = Clock::now();
    // One moment by both clocks.
    GLint64 gl_moment_ = 0;
    Clock::time_point host_moment_;
    mutable std::mutex mutex_;  ///< Held to add to events_.
    std::vector<Event> events_;
    std::deque<Event> latest_;
    std::deque<GlSpan> gl_spans_;
};

}  // namespace clgl
