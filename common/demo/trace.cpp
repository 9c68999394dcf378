#include "trace.hpp"

#include <nlohmann/json.hpp>

namespace clgl {

Trace::Trace(const Gl& gl) : gl_(gl) {
    gl.GetInteger64v(GL_TIMESTAMP, &gl_origin_);
    origin_ = Clock::now();
}

void Trace::add(Track track, const std::string& name, int frame, Clock::time_point begin,
                Clock::time_point end) {
    if (!full()) events_.push_back({track, name, frame, begin, end});
}

void Trace::begin_gl(const char* name, int frame) {
    collect_gl_spans();
    gl_spans_.push_back({name, frame, GlQuery(gl_), GlQuery(gl_)});
    gl_.QueryCounter(gl_spans_.back().begin.name(), GL_TIMESTAMP);
}

void Trace::end_gl() {
    gl_.QueryCounter(gl_spans_.back().end.name(), GL_TIMESTAMP);
}

/// Takes only the results that are ready, so tracing never makes the host wait for GL.
void Trace::collect_gl_spans() {
    const auto ask = [&](const GlQuery& query, GLenum what) {
        GLint64 answer = 0;
        gl_.GetQueryObjecti64v(query.name(), what, &answer);
        return answer;
    };
    const auto on_host = [&](const GlQuery& query) {
        return origin_ + std::chrono::nanoseconds(ask(query, GL_QUERY_RESULT) - gl_origin_);
    };
    for (; !gl_spans_.empty() && ask(gl_spans_.front().end, GL_QUERY_RESULT_AVAILABLE) != 0;
         gl_spans_.pop_front()) {
        const GlSpan& span = gl_spans_.front();
        add(Track::opengl, span.name, span.frame, on_host(span.begin), on_host(span.end));
    }
}

std::string Trace::json() {
    gl_.Finish();
    collect_gl_spans();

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
