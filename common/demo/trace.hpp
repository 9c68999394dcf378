// --trace: the host's, OpenCL's and GL's work on one clock, in the Chrome format that Perfetto opens.
#pragma once

#include <chrono>
#include <deque>
#include <string>
#include <vector>

#include "gl_objects.hpp"

namespace clgl {

class Trace {
public:
    using Clock = std::chrono::steady_clock;
    enum class Track { host = 1, opencl, opengl };
    /// About 30,000 frames. Later ones are left out, and `full` says so.
    static constexpr std::size_t most_events = 300'000;

    explicit Trace(const Gl& gl);

    void add(Track track, const std::string& name, int frame, Clock::time_point begin, Clock::time_point end);
    /// Times the GL commands issued between these two on GL's own side, with timestamp queries.
    void begin_gl(const char* name, int frame);
    void end_gl();

    [[nodiscard]] bool full() const { return events_.size() >= most_events; }
    /// Waits for GL's last timestamps.
    [[nodiscard]] std::string json();

private:
    struct Event {
        Track track;
        std::string name;
        int frame;
        Clock::time_point begin, end;
    };
    struct GlSpan {
        const char* name;
        int frame;
        GlQuery begin, end;
    };
    void collect_gl_spans();

    const Gl& gl_;
    GLint64 gl_origin_ = 0;
    Clock::time_point origin_;
    std::vector<Event> events_;
    std::deque<GlSpan> gl_spans_;
};

}  // namespace clgl
