#include "parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <clgl/error.hpp>
#include <optional>

namespace clgl {
namespace {

template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
    Number number{};
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    return failure == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

bool allows(const auto& range, std::string_view text) {
    const auto number = parse_number<decltype(range.least)>(text);
    return number && *number >= range.least && *number <= range.most;
}
bool allows(const Parameter::Choices& choices, std::string_view text) {
    return std::ranges::find(choices, text) != choices.end();
}
bool allows(const Parameter::Text& rule, std::string_view text) {
    return rule.is_valid(text);
}

std::string describe(const auto& range) {
    return fmt::format("{}..{}", range.least, range.most);
}
std::string describe(const Parameter::Choices& choices) {
    return fmt::format("{}", fmt::join(choices, "|"));
}
std::string describe(const Parameter::Text& rule) {
    return std::string(rule.form);
}

}  // namespace

std::string Parameter::describe_values() const {
    return std::visit([](const auto& kind) { return describe(kind); }, values);
}

Parameters::Parameters(std::span<const Parameter> declared) : declared_(declared), was_set_(declared.size()) {
    for (const Parameter& parameter : declared) values_.emplace_back(parameter.initial);
}

void Parameters::set(std::string_view name, std::string_view value) {
    const std::size_t index = index_of(name);
    const Parameter& parameter = declared_[index];
    if (!std::visit([&](const auto& kind) { return allows(kind, value); }, parameter.values)) {
        throw Error(Fault::bad_input,
                    fmt::format("{} cannot be '{}'; it takes {}", name, value, parameter.describe_values()));
    }
    values_[index] = value;
    was_set_[index] = true;
}

void Parameters::assign(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        throw Error(Fault::bad_input, fmt::format("--set takes NAME=VALUE, not '{}'", assignment));
    set(assignment.substr(0, equals), assignment.substr(equals + 1));
}

int Parameters::integer(std::string_view name) const {
    return parse_number<int>(text(name)).value();
}

float Parameters::real(std::string_view name) const {
    return parse_number<float>(text(name)).value();
}

std::size_t Parameters::index_of(std::string_view name) const {
    const auto found = std::ranges::find(declared_, name, &Parameter::name);
    if (found != declared_.end()) return found - declared_.begin();
    std::string known;
    for (const Parameter& parameter : declared_)
        known += fmt::format(" {}={}", parameter.name, parameter.describe_values());
    throw Error(Fault::bad_input, fmt::format("this scene has no parameter '{}'; it has{}", name,
                                              known.empty() ? " none" : known));
}

}  // namespace clgl
