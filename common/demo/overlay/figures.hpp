// The measurements that the overlay shows, as they stood at one moment.
#pragma once

#include <map>

#include "stage.hpp"

namespace clgl::ui {

struct Figures {
    /// The frame-time graph reaches so far back.
    static constexpr double history_ms = 4000;

    /// Of the last second.
    Timings timings;
    /// Frame times, oldest first.
    std::vector<double> history;
    int in_flight = 1;
    /// The last median of each strategy that has run this same work.
    std::map<std::string_view, double> strategy_ms;

    /// The timeline: the last few frames. No two events on a track overlap.
    std::vector<Trace::Event> events;
    Trace::Clock::time_point start;
    double span_ms = 1;

    void update(Stage& stage);
    void update_timeline(const Trace& trace);
};

}  // namespace clgl::ui
