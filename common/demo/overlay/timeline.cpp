#include "timeline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "glossary.hpp"

namespace clgl::ui {
namespace {

double to_milliseconds(Trace::Clock::duration duration) {
    return std::chrono::duration<double, std::milli>(duration).count();
}

struct Look {
    /// In the glossary.
    std::string_view term;
    Colour colour;
    /// The host only waits.
    bool hatched = false;
};

Look look_of(const Trace::Event& event) {
    const std::string& name = event.name;
    const bool on_host = event.track == Trace::Track::host;
    if (name == "hand-over") return {name, colour::hand_over};
    if (event.track == Trace::Track::opencl) return {"kernel", colour::kernel};
    if (name == "acquire") return {name, colour::acquire};
    if (name == "release") return {name, colour::hand_over};
    if (name == "wait") return {name, colour::dim, true};
    if (name == "enqueue") return {name, faded(colour::kernel, 0.45F)};
    if (name == "swap") return {name, faded(colour::present, 0.4F)};
    // The host's side of GL's work is paler than the work itself.
    const Colour shade = faded(name == "overlay" ? colour::overlay : colour::present, on_host ? 0.4F : 1);
    return {name == "draw" && event.bytes_copied > 0 ? "upload + draw" : std::string_view(name), shade};
}

void hatch(Box box, Colour shade) {
    fill(box, faded(shade, 0.1F), 3);
    shapes().PushClipRect({box.x, box.y}, {box.right(), box.bottom()}, true);
    for (int stripe = 0; static_cast<float>(stripe) < box.width + box.height; stripe += 7) {
        const float x = box.x + static_cast<float>(stripe);
        line({x, box.y}, {x - box.height, box.bottom()}, faded(shade, 0.25F));
    }
    shapes().PopClipRect();
}

void draw_event(Box box, const Trace::Event& event, bool muted) {
    const Look look = look_of(event);
    const float opacity = muted ? 0.3F : 1;
    if (look.hatched) {
        hatch(box, faded(look.colour, opacity));
    } else {
        fill(box, faded(look.colour, opacity), box.width > 8 ? 3 : 0);
    }
    const std::string name(look.term == "kernel" ? event.name : look.term);
    const bool bright = !look.hatched && (look.colour & IM_COL32_A_MASK) == IM_COL32_A_MASK;
    const std::string numbered =
        event.track == Trace::Track::host ? name : fmt::format("{}  #{}", name, event.frame % 100);
    for (const std::string& label : {numbered, name, event.name}) {
        if (text_width(label, Font::caption) + 6 > box.width) continue;
        return text(box, label, Font::caption, bright ? colour::ink : faded(colour::text, opacity),
                    Align::centre);
    }
}

void explain_event(Box box, const Trace::Event& event) {
    const Look look = look_of(event);
    std::string title = fmt::format("{} of frame {}: {}",
                                    look.term == "kernel" ? "kernel " + event.name : std::string(look.term),
                                    event.frame, milliseconds_text(to_milliseconds(event.end - event.begin)));
    if (event.bytes_copied > 0)
        title += fmt::format(", {:.1f} MB", static_cast<double>(event.bytes_copied) / 1e6);
    explain(box, title, meaning_of(look.term));
}

void frame_graph(Box box, const Figures& figures) {
    fill(box, colour::well, 4);
    if (figures.history.empty()) return;
    const double top = round_up_scale(std::max(
        figures.timings.p50_ms * 1.3, std::min(figures.timings.p99_ms, 2.5 * figures.timings.p50_ms)));
    // Each column shows the mean of the frames in its stretch of time, newest at the right.
    constexpr float column = 3;
    Box plot = box.inset(4, 1);
    const Box labels = plot.cut_top(15);
    fill({plot.x, plot.y, plot.width, 1}, colour::outline);
    const double column_ms = Figures::history_ms * column / plot.width;
    auto frame = figures.history.rbegin();
    double ahead = 0;
    double mean = 0;
    for (int i = 1; static_cast<float>(i) * column <= plot.width; ++i) {
        if (ahead <= 0 && frame == figures.history.rend()) break;
        double sum = 0;
        int count = 0;
        for (; ahead + sum < column_ms && frame != figures.history.rend(); ++count) sum += *frame++;
        if (count > 0) mean = sum / count;
        ahead += sum - column_ms;
        const float height = std::max(plot.height * static_cast<float>(std::min(mean / top, 1.0)), 1.0F);
        fill({plot.right() - static_cast<float>(i) * column, plot.bottom() - height, column - 1, height},
             faded(colour::accent, 0.6F));
    }

    text(labels, fmt::format("{:g} ms", top), Font::caption, colour::dim);
    text(labels, fmt::format("last {:g} s", Figures::history_ms / 1000), Font::caption, colour::faint,
         Align::right);
    explain(box, "frame times",
            fmt::format("The mean frame time, moment by moment, from 0 at the bottom to {:g} ms at the top.",
                        top));
}

}  // namespace

bool timeline(Box box, const Figures& figures) {
    constexpr float axis_height = 16;
    constexpr float gap = 2;
    Box names = box.cut_left(48, 4);
    const Box lanes = box.cut_top(box.height - axis_height);
    const float pitch = std::floor(lanes.height / 3);
    const auto lane = [&](Trace::Track track) {
        return Box{lanes.x, lanes.y + pitch * static_cast<float>(static_cast<int>(track) - 1), lanes.width,
                   pitch - gap};
    };
    for (const auto& [track, name] : {std::pair{Trace::Track::host, "Host"},
                                      {Trace::Track::opencl, "OpenCL"},
                                      {Trace::Track::opengl, "OpenGL"}}) {
        const Box label = names.cut_top(pitch - gap, gap);
        text(label, name, Font::caption, colour::dim);
        explain_term(label, name);
        fill(lane(track), colour::well);
    }
    if (figures.events.empty()) {
        text(lane(Trace::Track::opencl), "no frames have been timed yet", Font::caption, colour::faint,
             Align::centre);
        return false;
    }
    if (is_missing(figures.timings.phases.kernel))
        text(lane(Trace::Track::opencl), "this driver does not time its kernels", Font::caption,
             colour::faint, Align::centre);
    time_axis(box, figures.span_ms);

    const auto place = [&](Trace::Clock::time_point moment) {
        const double share = std::clamp(to_milliseconds(moment - figures.start) / figures.span_ms, 0.0, 1.0);
        return std::round(lanes.x + lanes.width * static_cast<float>(share));
    };
    const auto box_of = [&](const Trace::Event& event) {
        const Box row = lane(event.track);
        return Box{place(event.begin), row.y, std::max(place(event.end) - place(event.begin) - 1, 1.0F),
                   row.height};
    };
    // Pointing at an event picks out all the work of its frame.
    const Trace::Event* chosen = nullptr;
    for (const Trace::Event& event : figures.events) {
        if (hovered(box_of(event).inset(-1, -1))) chosen = &event;
    }
    for (const Trace::Event& event : figures.events) {
        // Most scenes render no input, and that takes no time.
        if (event.name == "render input" && place(event.end) - place(event.begin) < 2) continue;
        draw_event(box_of(event), event, chosen != nullptr && chosen->frame != event.frame);
        if (event.name == "swap" && place(event.end) < lanes.right() - 1)
            fill({place(event.end) - 1, lanes.y - 3, 1, 3 * pitch + 1}, faded(colour::text, 0.5F));
    }
    if (chosen != nullptr) explain_event(lanes, *chosen);
    return hovered(lanes);
}

void phase_legend(Box box, const Timings& timings) {
    constexpr std::array colours{colour::acquire, colour::kernel, colour::hand_over, colour::present,
                                 colour::overlay};
    const bool has_times = box.width >= 600;
    for (std::size_t i = 0; const auto& [key, member] : phase_names) {
        std::string name = key;
        std::ranges::replace(name, '_', '-');
        const std::string time = timings.frames > 0 ? milliseconds_text(timings.phases.*member) : "";
        // Wide enough for any time, so that the entries keep their places.
        Box entry = box.cut_left(text_width(name, Font::caption) + (has_times ? 80 : 21));
        explain(entry, time.empty() ? name : fmt::format("{}: {} a frame", name, time), meaning_of(name));
        fill(entry.cut_left(8, 5).inset(0, (entry.height - 8) / 2), colours[i++], 2);
        put_text(entry, name, Font::caption, colour::dim, 5);
        if (has_times) text(entry, time, Font::caption);
    }
}

void frame_times(Box box, const Figures& figures) {
    const Timings& timings = figures.timings;
    Box headline = box.cut_top(32);
    Box spread = box.cut_top(18, 5);
    frame_graph(box.cut_top(box.height - 23, 5), figures);
    if (timings.frames == 0) return text(headline, "n/a", Font::title, colour::faint);

    explain_term(headline, "frame time");
    put_text(headline, milliseconds_text(timings.p50_ms), Font::title, colour::text, 7);
    text({headline.x, headline.y + 9, headline.width, 22}, "a frame", Font::caption, colour::dim);
    const auto pair = [](Box row, const std::string& left, const char* left_term, const std::string& right,
                         const char* right_term) {
        explain_term(put_text(row, left, Font::caption, colour::dim, 4), left_term);
        text(row, right, Font::caption, colour::dim, Align::right);
        explain_term(row, right_term);
    };
    pair(spread, fmt::format("{:.{}f} frames/s", 1000 / timings.mean_ms, timings.mean_ms > 100 ? 1 : 0),
         "frame time", "p99 " + milliseconds_text(timings.p99_ms), "p99");
    pair(box, fmt::format("{:.1f} MB copied", timings.bytes_copied / 1e6), "copied",
         "CPU " + milliseconds_text(timings.cpu_ms), "CPU");
}

}  // namespace clgl::ui
