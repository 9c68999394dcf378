#include "panel.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <cfloat>

namespace clgl {
namespace {

constexpr std::size_t recent_frames = 240;
const ImVec4 warning_colour{1, 0.62F, 0.35F, 1};

// Never through ImGui's printf: these hold device names and users' build logs.
void text(const std::string& words) {
    ImGui::TextUnformatted(words.c_str());
}

void coloured_text(const ImVec4& colour, const std::string& words) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    text(words);
    ImGui::PopStyleColor();
}

void dim_text(const std::string& words) {
    coloured_text(ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled), words);
}

bool begin_table(const char* name, std::initializer_list<const char*> headings) {
    if (!ImGui::BeginTable(name, static_cast<int>(headings.size()), ImGuiTableFlags_SizingStretchSame))
        return false;
    for (const char* heading : headings) {
        const bool first = heading == *headings.begin();
        ImGui::TableSetupColumn(heading, ImGuiTableColumnFlags_WidthStretch, first ? 3.2F : 1.0F);
    }
    for (const char* heading : headings) {
        ImGui::TableNextColumn();
        dim_text(heading);
    }
    return true;
}

void figure_cells(const Timings& timings) {
    for (const double value :
         {timings.p50_ms, timings.p99_ms, timings.phases.kernel, timings.bytes_copied / 1e6}) {
        ImGui::TableNextColumn();
        ImGui::Text("%.2f", value);
    }
}

}  // namespace

void Panel::widgets() {
    ImGui::PushTextWrapPos(0);
    for (const std::string& problem : {stage_.scene().problem(), message_}) {
        if (!problem.empty()) coloured_text(warning_colour, problem);
    }
    show_devices();
    ImGui::Separator();
    show_timings();
    ImGui::Separator();
    show_strategies();
    show_comparison();
    ImGui::Separator();
    show_scenes();
    ImGui::Separator();
    dim_text(
        "Tab strategy  1-9 scene  Space pause  S screenshot\nV vsync  H overlay  F full screen  Esc quit");
    ImGui::PopTextWrapPos();
}

void Panel::show_devices() {
    const DeviceInfo& current = stage_.session().device();
    text(fmt::format("GL  {} ({})", gl_.renderer(), gl_.binding().name));
    if (devices_.size() == 1) return text("CL  " + current.name);
    for (const DeviceEntry& entry : devices_) {
        const std::string label =
            fmt::format("CL  {}##{}.{}", entry.name, entry.platform_index, entry.device_index);
        const bool in_use = entry.device() == current.id;
        if (ImGui::RadioButton(label.c_str(), in_use) && !in_use)
            request_ = [this, &entry] { stage_.switch_device(entry); };
    }
}

void Panel::show_timings() {
    const Timings timings = stage_.timer().timings();
    ImGui::Text("%.2f ms median   %.2f ms p99   %.0f frames/s", timings.p50_ms, timings.p99_ms,
                timings.frames > 0 ? 1000 / timings.mean_ms : 0);

    const auto latest = stage_.timer().samples().last(std::min(recent_frames, timings.frames));
    std::vector<float> history(recent_frames);
    std::ranges::transform(latest, history.end() - std::ssize(latest),
                           [](const FrameSample& sample) { return static_cast<float>(sample.frame_ms); });
    ImGui::PlotLines("##frames", history.data(), recent_frames, 0, nullptr, 0,
                     static_cast<float>(std::max(timings.p99_ms, 2 * timings.p50_ms)),
                     {ImGui::GetContentRegionAvail().x, 3.5F * ImGui::GetFontSize()});

    for (const auto& [name, member] : phase_names) {
        std::string label = name;
        std::ranges::replace(label, '_', '-');
        ImGui::Text("%-9s %7.3f ms", label.c_str(), timings.phases.*member);
        ImGui::SameLine();
        const double share = timings.frames > 0 ? timings.phases.*member / timings.mean_ms : 0;
        ImGui::ProgressBar(static_cast<float>(share), {-FLT_MIN, ImGui::GetFontSize()}, "");
    }
    dim_text(fmt::format("{:.1f} MB copied, {:.2f} ms of CPU, {} in flight", timings.bytes_copied / 1e6,
                         timings.cpu_ms, stage_.scene().frames_in_flight()));

    const Size size = stage_.loop().size();
    const std::string subject = fmt::format("{} {} {}x{}", stage_.session().device().name,
                                            stage_.scene_info().name, size.width, size.height);
    if (std::exchange(figures_subject_, subject) != subject) figures_.clear();
    if (timings.frames > 3) figures_[stage_.session().strategy().name] = timings;
}

void Panel::show_strategies() {
    const std::vector<StrategyInfo> strategies = stage_.session().strategies();
    if (!begin_table("strategies", {"strategy", "median", "p99", "kernel", "MB"})) return;
    for (const StrategyInfo& strategy : strategies) {
        if (!strategy.problem.empty()) continue;
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        if (ImGui::RadioButton(strategy_label(strategy).c_str(),
                               strategy.name == stage_.session().strategy().name)) {
            request_ = [this, name = strategy.name] { stage_.switch_strategy(name); };
        }
        if (figures_.contains(strategy.name)) figure_cells(figures_[strategy.name]);
    }
    ImGui::EndTable();
    for (const StrategyInfo& strategy : strategies) {
        if (!strategy.problem.empty())
            dim_text(fmt::format("No {}: {}", strategy_label(strategy), strategy.problem));
    }
}

void Panel::show_comparison() {
    if (ImGui::Button("Compare all routes on this scene")) request_ = [this] { comparison_.start(); };
    if (comparison_.results().rows.empty() ||
        !begin_table("comparison", {"offscreen", "median", "p99", "kernel", "MB"}))
        return;
    for (const BenchRow& row : comparison_.results().rows) {
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        if (row.problem.empty()) {
            text(row.variant.label());
            figure_cells(row.timings);
        } else {
            coloured_text(warning_colour, row.variant.label() + ": " + row.problem);
        }
    }
    ImGui::EndTable();
}

void Panel::show_scenes() {
    for (int number = 1; const SceneInfo* scene : all_scenes()) {
        if (number % 3 != 1)
            ImGui::SameLine(ImGui::GetFontSize() * 9.5F * static_cast<float>((number - 1) % 3));
        if (ImGui::RadioButton(fmt::format("{} {}", number++, scene->name).c_str(),
                               scene == &stage_.scene_info())) {
            request_ = [this, scene] { stage_.switch_scene(*scene); };
        }
    }
    dim_text(std::string(stage_.scene_info().summary));
    for (const Parameter& parameter : stage_.parameters().declared()) show_parameter(parameter);
}

void Panel::show_parameter(const Parameter& parameter) {
    Parameters& parameters = stage_.parameters();
    const std::string name(parameter.name);
    bool settled = false;  // A restart waits until the user lets go.

    if (const auto* integers = std::get_if<Parameter::Integers>(&parameter.values)) {
        int value = parameters.integer(name);
        // ImGui's sliders hold only half the range of an int.
        const int most = std::min(integers->most, 1'000'000'000);
        const int flags = ImGuiSliderFlags_AlwaysClamp | (most > 256 ? ImGuiSliderFlags_Logarithmic : 0);
        if (ImGui::SliderInt(name.c_str(), &value, integers->least, most, "%d", flags))
            parameters.set(name, std::to_string(value));
    } else if (const auto* reals = std::get_if<Parameter::Reals>(&parameter.values)) {
        float value = parameters.real(name);
        if (ImGui::SliderFloat(name.c_str(), &value, reals->least, reals->most, "%.2f",
                               ImGuiSliderFlags_AlwaysClamp))
            parameters.set(name, fmt::format("{}", value));
    } else if (const auto* choices = std::get_if<Parameter::Choices>(&parameter.values)) {
        for (const std::string_view choice : *choices) {
            if (ImGui::RadioButton(fmt::format("{}##{}", choice, name).c_str(),
                                   parameters.text(name) == choice)) {
                parameters.set(name, choice);
                settled = true;
            }
            ImGui::SameLine();
        }
        dim_text(name);
    } else {
        std::array<char, 64> typed{};
        parameters.text(name).copy(typed.data(), typed.size() - 1);
        if (ImGui::InputText(name.c_str(), typed.data(), typed.size()) &&
            std::get<Parameter::Text>(parameter.values).is_valid(typed.data())) {
            parameters.set(name, typed.data());
        }
    }
    if (parameter.restarts && (settled || ImGui::IsItemDeactivatedAfterEdit()))
        request_ = [this] { stage_.switch_scene(stage_.scene_info()); };
}

}  // namespace clgl
