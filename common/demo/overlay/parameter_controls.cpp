#include "parameter_controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clgl::ui {
namespace {

struct Edit {
    std::optional<std::string> value;
    /// The user has let go. A restart waits for that.
    bool finished = false;
};

Edit integer_slider(Box box, const std::string& id, int value, Parameter::Integers range) {
    text(box.cut_right(std::max(42.0F, text_width(std::to_string(range.most), Font::caption)), 2),
         std::to_string(value), Font::caption, colour::text, Align::right);
    // A long range is logarithmic, or its small values could not be reached.
    const double span = static_cast<double>(range.most) - range.least;
    const double offset = std::max(static_cast<double>(value) - range.least, 0.0);
    const bool logarithmic = span > 256;
    const auto place =
        slider(id, box, logarithmic ? std::log1p(offset) / std::log1p(span) : offset / std::max(span, 1.0));
    if (!place) return {.finished = ImGui::IsItemDeactivated()};
    const double chosen = logarithmic ? std::expm1(*place * std::log1p(span)) : *place * span;
    return {std::to_string(range.least + std::llround(chosen))};
}

Edit real_slider(Box box, const std::string& id, float value, Parameter::Reals range) {
    text(box.cut_right(42, 2), fmt::format("{:.3g}", value), Font::caption, colour::text, Align::right);
    const auto place =
        slider(id, box, range.most > range.least ? (value - range.least) / (range.most - range.least) : 0);
    if (!place) return {.finished = ImGui::IsItemDeactivated()};
    return {fmt::format("{}", std::lerp(range.least, range.most, static_cast<float>(*place)))};
}

Edit choice_chips(Box box, const std::string& value, const Parameter::Choices& choices) {
    constexpr float gap = 3;
    float spare = box.width + gap;
    for (const auto& choice : choices) spare -= text_width(choice, Font::caption) + gap;
    Edit edit;
    for (const auto& choice : choices) {
        const float width = text_width(choice, Font::caption) + spare / static_cast<float>(choices.size());
        if (chip(box.cut_left(std::floor(width), gap), std::string(choice), value == choice))
            edit = {std::string(choice), true};
    }
    return edit;
}

Edit text_field(Box box, const std::string& value) {
    std::array<char, 64> typed{};
    value.copy(typed.data(), typed.size() - 1);
    ImGui::SetCursorScreenPos({box.x, box.y});
    ImGui::SetNextItemWidth(box.width);
    ImGui::InputText("##text", typed.data(), typed.size(), ImGuiInputTextFlags_AutoSelectAll);
    // ImGui shows what is being typed, but forgets it as the field is left.
    static std::string draft;
    if (ImGui::IsItemActive()) draft = typed.data();
    return ImGui::IsItemDeactivatedAfterEdit() && !ImGui::IsKeyDown(ImGuiKey_Escape) ? Edit{draft, true}
                                                                                     : Edit{};
}

}  // namespace

std::function<void()> parameter_control(Card& card, Stage& stage, const Parameter& parameter) {
    const Parameters& parameters = stage.parameters();
    const std::string& name = parameter.name;
    card.row(3);
    Box box = card.row(22);
    const Box label = box.cut_left(70, 6);
    text(label, name, Font::caption, colour::dim);
    explain(label, fmt::format("--set {}={}", name, parameter.describe_values()), parameter.help);

    ImGui::PushID(name.c_str());
    Edit edit;
    if (std::holds_alternative<Parameter::Integers>(parameter.values)) {
        edit = integer_slider(box, name, parameters.integer(name),
                              slider_range(parameter, stage.session(), stage.loop().size()));
    } else if (const auto* reals = std::get_if<Parameter::Reals>(&parameter.values)) {
        edit = real_slider(box, name, parameters.real(name), *reals);
    } else if (const auto* choices = std::get_if<Parameter::Choices>(&parameter.values)) {
        edit = choice_chips(box, parameters.text(name), *choices);
    } else {
        edit = text_field(box, parameters.text(name));
    }
    ImGui::PopID();

    const bool restart = parameter.restarts && edit.finished;
    if (!restart && (!edit.value || edit.value == parameters.text(name))) return {};
    return [&stage, name, value = edit.value, restart] {
        if (value) stage.parameters().set(name, *value);
        if (restart) stage.switch_scene(stage.scene_info());
    };
}

}  // namespace clgl::ui
