#include "trace.hpp"

#include <nlohmann/json.hpp>

namespace clgl {

Trace::Trace(const Gl& gl, Keep keep) : gl_(gl), keep_(keep) {}

void Trace::add(Event event) {
    constexpr std::size_t most_latest = 1024;
    if (!recording()) return;
    const std::scoped_lock lock(mutex_);
    if (keep_ == Keep::all && !full()) events_.push_back(event);
    if (latest_.size() == most_latest) latest_.pop_front();
    latest_.push_back(std::move(event));
}

void Trace::begin_gl(const char* name, int frame) {
    // A GPU's clock drifts from ours by some microseconds a second.
    if (Clock::now() - host_moment_ > std::chrono::seconds(1)) compare_clocks();
    collect_gl_spans();
    gl_spans_.push_back({{Track::opengl, name, frame}, GlQuery(gl_), GlQuery(gl_)});
    gl_.QueryCounter(gl_spans_.back().begin.name(), GL_TIMESTAMP);
}

void Trace::end_gl(std::uint64_t bytes_copied) {
    gl_spans_.back().event.bytes_copied = bytes_copied;
    gl_.QueryCounter(gl_spans_.back().end.name(), GL_TIMESTAMP);
}

void Trace::compare_clocks() {
    gl_.GetInteger64v(GL_TIMESTAMP, &gl_moment_);
    host_moment_ = Clock::now();
}

/// Takes only the results that are ready, so tracing never makes the host wait for GL.
void Trace::collect_gl_spans() {
    const auto ask = [&](const GlQuery& query, GLenum what) {
        GLint64 answer = 0;
        gl_.GetQueryObjecti64v(query.name(), what, &answer);
        return answer;
    };
    const auto on_host = [&](const GlQuery& query) {
        return host_moment_ + std::chrono::nanoseconds(ask(query, GL_QUERY_RESULT) - gl_moment_);
    };
    for (; !gl_spans_.empty() && ask(gl_spans_.front().end, GL_QUERY_RESULT_AVAILABLE) != 0;
         gl_spans_.pop_front()) {
        GlSpan& span = gl_spans_.front();
        span.event.begin = on_host(span.begin);
        span.event.end = on_host(span.end);
        add(std::move(span.event));
    }
}

std::string Trace::json() {
    gl_.Finish();
    collect_gl_spans();
    return json_so_far();
}

std::string Trace::json_so_far() const {
    const std::scoped_lock lock(mutex_);
    nlohmann::ordered_json events;
    for (const auto& [track, name] :
         {std::pair{Track::host, "host"}, {Track::opencl, "OpenCL queue"}, {Track::opengl, "OpenGL"}}) {
        events.push_back(
            {{"ph", "M"}, {"pid", 1}, {"tid", track}, {"name", "thread_name"}, {"args", {{"name", name}}}});
    }
    const auto microseconds = [](Clock::duration time) {
        return std::chrono::duration<double, std::micro>(time).count();
    };
    for (const Event& event : events_) {
        events.push_back({{"ph", "X"},
                          {"pid", 1},
                          {"tid", event.track},
                          {"name", event.name},
                          {"ts", microseconds(event.begin - origin_)},
                          {"dur", microseconds(event.end - event.begin)},
                          {"args", {{"frame", event.frame}}}});
    }
    return nlohmann::ordered_json{{"displayTimeUnit", "ms"}, {"traceEvents", std::move(events)}}.dump() +
           '\n';
}

}  // namespace clgl
