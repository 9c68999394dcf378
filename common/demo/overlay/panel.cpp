#include "panel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "comparison_card.hpp"
#include "glossary.hpp"
#include "parameter_controls.hpp"
#include "strategy_guide.hpp"
#include "timeline.hpp"

namespace clgl::ui {
namespace {

constexpr float controls_width = 332;
constexpr float comparison_width = 440;
constexpr float timing_height = 164;

std::size_t numbered_scenes() {
    return std::min<std::size_t>(all_scenes().size(), 9);
}

void emulated_badge(Box& rest) {
    const Box badge =
        rest.cut_left(text_width("emulated", Font::caption) + 10, 6).inset(0, (rest.height - 16) / 2);
    fill(badge, faded(colour::hand_over, 0.14F), 8);
    text(badge, "emulated", Font::caption, colour::hand_over, Align::centre);
    explain_term(badge, "emulated");
}

}  // namespace

Box Panel::show(Box window) {
    timeline_held_ = false;
    const bool roomy = window.width >= 940 && window.height >= 520;
    const float margin = roomy ? 12 : 6;
    Box area = window.inset(margin, margin);
    const bool comparing = !comparison_.results().rows.empty();
    const auto cut_bottom = [&](float height) {
        area.height -= height + margin;
        return Box{area.x, area.bottom() + margin, area.width, height};
    };

    if (roomy) {
        controls_card(area.cut_left(controls_width, margin), false);
        timing_card(cut_bottom(timing_height));
    } else if (!comparing && unfolded_) {
        controls_card(Box(area).cut_left(std::min(controls_width, area.width)), true);
    } else if (!comparing) {
        compact_card(cut_bottom(window.height >= 480 ? 144 : window.height >= 300 ? 98 : 34));
    }
    if (comparing &&
        comparison_card(Box(area).cut_right(std::min(comparison_width, area.width)), comparison_))
        requests_.emplace_back([this] { comparison_.close(); });
    return area;
}

void Panel::update_figures() {
    figures_.update(stage_);
    if (!timeline_held_ || figures_.events.empty() || figures_.timings.frames == 0)
        figures_.update_timeline(*stage_.trace());
}

void Panel::request_key(char key) {
    requests_.emplace_back([this, key] { press_(key); });
}

void Panel::controls_card(Box box, bool can_fold) {
    Card card("controls", box);
    Box top = card.row(22, 8);
    if (can_fold && chip(top.cut_right(44, 4), "Less")) unfolded_ = false;
    const Box help = top.cut_right(44, 4);
    chip(help, "Keys");
    explain(
        help, "Keys",
        fmt::format("Tab: the next strategy\n1-{}: a scene\nR: restart the scene\nSpace: pause\nV: vsync\n"
                    "H: hide these panels\nS: save a screenshot\nF: full screen\nEsc: quit\n\n"
                    "Drop a picture or a .cl file on the window to open it.",
                    numbered_scenes()));
    switch_chips(top);
    text({top.x, top.y - 2, top.width, top.height}, "clgl", Font::title);
    devices(card);
    strategies(card);
    current_strategy(card);
    scenes(card);
}

void Panel::switch_chips(Box& row) {
    const Box vsync = row.cut_right(62, 4);
    if (chip(vsync, switches_.vsync ? "Vsync on" : "Vsync off", switches_.vsync)) request_key('V');
    explain(vsync, "Vsync (V)",
            "Each swap waits for the monitor. Turn it off to see how fast a strategy can go.");
    const Box pause = row.cut_right(52, 4);
    if (chip(pause, switches_.paused ? "Paused" : "Pause", switches_.paused, colour::hand_over))
        request_key(' ');
    explain(pause, "Pause (Space)", "Holds the scene, the figures and the timeline still.");
}

void Panel::devices(Card& card) {
    const DeviceInfo& current = stage_.session().device();
    Box cl_row = card.row(18);
    text(cl_row.cut_left(54), "OpenCL", Font::heading, colour::kernel);
    const bool has_choice = devices_.size() > 1;
    if (has_choice && chip(cl_row.cut_right(54, 4), "Change")) ImGui::OpenPopup("devices");
    text(cl_row, current.name, Font::caption, colour::dim);
    explain(cl_row, current.name, fmt::format("The device that runs the kernels, on {}.", current.platform));

    Box gl_row = card.row(18);
    text(gl_row.cut_left(54), "OpenGL", Font::heading, colour::present);
    text(gl_row, fmt::format("{}, {}", gl_.renderer(), gl_.binding().name), Font::caption, colour::dim);
    explain(gl_row, gl_.renderer(),
            fmt::format("The renderer that draws the window, through {}.", gl_.binding().name));

    if (!ImGui::BeginPopup("devices", ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoMove)) return;
    for (const DeviceEntry& entry : devices_) {
        const std::string label =
            fmt::format("{}.{}  {}", entry.platform_index, entry.device_index, entry.name);
        const bool in_use = entry.device() == current.id;
        if (ImGui::Selectable(label.c_str(), in_use) && !in_use)
            requests_.emplace_back([this, &entry] { stage_.switch_device(entry); });
    }
    ImGui::EndPopup();
}

void Panel::strategies(Card& card) {
    Box title = card.section("STRATEGY");
    key_cap(title, "Tab");
    const Box compare = title.cut_right(84).inset(0, 1);
    if (chip(compare, "Compare all", comparison_.running()))
        requests_.emplace_back([this] { comparison_.start(); });
    explain(
        compare, "Compare all",
        "Times every strategy on this scene, beside the loops that tutorials teach. It takes some seconds.");

    double slowest_ms = 0;
    for (const auto& entry : figures_.strategy_ms) slowest_ms = std::max(slowest_ms, entry.second);
    // Not in auto's order, which changes as strategies are ruled out.
    const std::vector<StrategyInfo> all = stage_.session().strategies();
    for (const std::string& name : strategy_names())
        strategy_row(card.row(23), *std::ranges::find(all, name, &StrategyInfo::name), slowest_ms);
}

void Panel::strategy_row(Box box, const StrategyInfo& strategy, double slowest_ms) {
    const Box whole = box.inset(-6, 0);
    const std::string name(strategy.name);
    if (!strategy.problem.empty()) {
        text(box.cut_left(60), name, Font::body, colour::faint);
        text(box, strategy.failed ? "failed its test here" : "not on this machine", Font::caption,
             colour::faint, Align::right);
        return explain(whole, fmt::format("{}: {}", name, strategy.summary),
                       fmt::format("It cannot be used, because {}.", strategy.problem));
    }
    const bool in_use = strategy.name == stage_.session().strategy().name;
    if (in_use || hovered(whole)) fill(whole, in_use ? faded(colour::accent, 0.2F) : colour::well, 6);
    text(box.cut_left(60), name, in_use ? Font::strong : Font::body, in_use ? colour::text : colour::dim);
    Box badge = box.cut_left(72);
    if (strategy.emulated) emulated_badge(badge);

    const auto measured = figures_.strategy_ms.find(strategy.name);
    if (measured != figures_.strategy_ms.end()) {
        text(box.cut_right(58), milliseconds_text(measured->second), Font::caption,
             in_use ? colour::text : colour::dim, Align::right);
        fill(box.cut_left(std::max(box.width * static_cast<float>(measured->second / slowest_ms), 2.0F))
                 .inset(0, 8.5F),
             in_use ? colour::accent : colour::faint, 2);
    } else if (!in_use) {
        text(box, "not timed yet", Font::caption, colour::faint, Align::right);
    }
    explain(whole, fmt::format("{}: {}", name, strategy.summary),
            "The bar is its median frame time when it last ran this very scene.");
    if (clicked(name, whole) && !in_use)
        requests_.emplace_back([this, name] { stage_.switch_strategy(name); });
}

/// It is as high for every strategy, so that what follows stays in its place.
void Panel::current_strategy(Card& card) {
    const StrategyGuide guide = guide_to(stage_, gl_);
    card.row(8);
    strategy_diagram(card.row(86, 8), guide);
    paragraph(card.row(3 * font_size(Font::body), 6), guide.sentence, Font::body, colour::text);
    constexpr float call_height = 17;
    Box calls = card.row(5 * call_height);
    for (const StrategyGuide::Call& call : guide.calls) {
        Box row = calls.cut_top(call_height);
        explain(row, call.name, call.meaning);
        fill(row.cut_left(3, 8).inset(0, 2), call.colour, 1);
        text(row, call.name, Font::code, colour::dim);
    }
}

void Panel::scenes(Card& card) {
    const SceneInfo& current = stage_.scene_info();
    Box title = card.section("SCENE");
    key_cap(title, fmt::format("1-{}", numbered_scenes()));
    text(title, current.name, Font::strong);

    constexpr float gap = 4;
    Box keys = card.row(22, 6);
    const float pitch = (keys.width + gap) / static_cast<float>(all_scenes().size());
    for (int number = 1; const SceneInfo* scene : all_scenes()) {
        const Box key = keys.cut_left(std::floor(pitch) - gap, gap);
        explain(key, scene->name, scene->summary);
        if (chip(key, std::to_string(number++), scene == &current))
            requests_.emplace_back([this, scene] { stage_.switch_scene(*scene); });
    }
    paragraph(card.row(paragraph_height(current.summary, card.width(), Font::caption), 2), current.summary,
              Font::caption);
    for (const Parameter& parameter : stage_.parameters().declared()) {
        if (auto request = parameter_control(card, stage_, parameter))
            requests_.push_back(std::move(request));
    }
}

void Panel::timing_card(Box place) {
    Card card("timing", place);
    Box box = card.row(place.height - 24);
    frame_times(box.cut_left(186, 14), figures_);
    fill(box.cut_left(1, 13), colour::outline);

    Box title = box.cut_top(20, 6);
    for (int frames = 3; frames >= 1; --frames) {
        const Box button = title.cut_right(24, 3);
        explain_term(button, "in flight");
        if (chip(button, std::to_string(frames), stage_.scene().frames_in_flight() == frames))
            requests_.emplace_back([this, frames] { stage_.set_frames_in_flight(frames); });
    }
    const bool uses_fewer =
        figures_.timings.frames > 3 && figures_.in_flight < stage_.scene().frames_in_flight();
    const std::string in_flight =
        uses_fewer ? fmt::format("frames in flight (it uses {})", figures_.in_flight) : "frames in flight";
    const Box label = title.cut_right(text_width(in_flight, Font::caption) + 4, 6);
    text(label, in_flight, Font::caption, colour::dim);
    explain_term(label, "in flight");
    put_text(title, "TIMELINE", Font::heading, colour::faint, 8);
    text(title,
         fmt::format("the last frames of {}, by {}", stage_.scene_info().name,
                     strategy_label(stage_.session().strategy())),
         Font::caption, colour::dim);

    timeline_held_ = timeline(box.cut_top(box.height - 22, 4), figures_);
    if (box.width > 400) box.cut_left(52);
    phase_legend(box, figures_.timings);
}

void Panel::compact_card(Box place) {
    Card card("compact", place, Card::Layer::back, {10, 7});
    Box box = card.row(place.height - 14);
    Box top = box.cut_top(20, 5);
    if (chip(top.cut_right(42, 4), "More")) unfolded_ = true;
    if (top.width > 270) switch_chips(top);

    const StrategyInfo strategy = stage_.session().strategy();
    const Box name = put_text(top, strategy.name, Font::strong, colour::text);
    if (hovered(name))
        explain(name, fmt::format("{} (Tab for the next)", strategy.name), guide_to(stage_, gl_).sentence);
    if (clicked("strategy", name)) request_key('\t');
    if (strategy.emulated) emulated_badge(top);
    if (figures_.timings.frames > 0)
        explain_term(put_text(top, milliseconds_text(figures_.timings.p50_ms), Font::body, colour::dim),
                     "frame time");

    if (box.height <= 0) return;
    const bool has_legend = box.height > 90;
    timeline_held_ = timeline(box.cut_top(has_legend ? box.height - 20 : box.height + 2, 3), figures_);
    if (box.width > 400) box.cut_left(52);
    if (has_legend) phase_legend(box, figures_.timings);
}

}  // namespace clgl::ui
