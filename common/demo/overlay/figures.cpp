#include "figures.hpp"

#include <algorithm>

#include "widgets.hpp"

namespace clgl::ui {
namespace {

/// Cuts each event around those that lie within it, as an acquire does in an enqueue. They must be in order.
void flatten(std::vector<Trace::Event>& events) {
    std::vector<Trace::Event> pieces;
    for (const Trace::Event& event : events) {
        if (pieces.empty() || pieces.back().track != event.track || pieces.back().end < event.end) {
            pieces.push_back(event);
            continue;
        }
        Trace::Event rest = pieces.back();
        rest.begin = event.end;
        pieces.back().end = event.begin;
        pieces.insert(pieces.end(), {event, rest});
    }
    events = std::move(pieces);
}

}  // namespace

void Figures::update(Stage& stage) {
    timings = summarise(stage.timer().latest_samples(1000));
    timings.cpu_ms = stage.timer().cpu_ms();
    history.clear();
    for (const FrameSample& sample : stage.timer().latest_samples(history_ms))
        history.push_back(sample.frame_ms);
    in_flight = stage.loop().most_in_flight();
    // The first frames of a strategy are slow, and stand in only until there are others.
    if (std::cmp_greater(timings.frames, stage.scene().frames_in_flight()) || history.size() > 3)
        strategy_ms[stage.session().strategy().name] = timings.p50_ms;
}

void Figures::update_timeline(const Trace& trace) {
    events.clear();
    std::vector<Trace::Clock::time_point> swaps;
    for (const Trace::Event& event : trace.latest()) {
        if (event.track == Trace::Track::host && event.name == "swap") swaps.push_back(event.end);
    }
    if (swaps.empty() || timings.frames == 0) return;

    // Room for about three frames, or a batch and most of the next. The scale stays while it fits, so that it
    // can be read.
    const double wanted = timings.p50_ms * std::max(2.6, 2.0 * in_flight - 1);
    if (span_ms < 0.8 * wanted || span_ms > 1.5 * wanted) span_ms = round_up_scale(wanted);
    const auto span = std::chrono::duration_cast<Trace::Clock::duration>(
        std::chrono::duration<double, std::milli>(span_ms));

    // It starts at a swap, so that like frames look alike, and ends before the frames that are still running.
    const auto latest_start = swaps[std::max<std::ptrdiff_t>(std::ssize(swaps) - 1 - in_flight, 0)] - span;
    const auto after = std::ranges::upper_bound(swaps, latest_start);
    start = after != swaps.begin() ? *std::prev(after)
                                   : std::ranges::min(trace.latest(), {}, &Trace::Event::begin).begin;
    std::ranges::copy_if(trace.latest(), std::back_inserter(events), [&](const Trace::Event& event) {
        return event.end > start && event.begin < start + span;
    });
    std::ranges::sort(events, {},
                      [](const Trace::Event& event) { return std::pair(event.track, event.begin); });
    flatten(events);
}

}  // namespace clgl::ui
