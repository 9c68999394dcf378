#include "parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <clgl/error.hpp>

namespace clgl {
namespace {

bool is_among(const auto& range, std::string_view text) {
    const auto number = parse_number<decltype(range.least)>(text);
    return number && *number >= range.least && *number <= range.most;
}
bool is_among(const Parameter::Choices& choices, std::string_view text) {
    return std::ranges::find(choices, text) != choices.end();
}
bool is_among(const Parameter::Text& rule, std::string_view text) {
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

bool Parameter::allows(std::string_view value) const {
    return std::visit([&](const auto& kind) { return is_among(kind, value); }, values);
}

void Parameter::check(std::string_view value) const {
    if (!allows(value))
        throw Error(Fault::bad_input,
                    fmt::format("{} cannot be '{}'; it takes {}", name, value, describe_values()));
}

void Parameters::declare(std::vector<Parameter> declared) {
    declared_ = std::move(declared);
    ++revision_;
}

void Parameters::set(std::string_view name, std::string_view value) {
    find(name).check(value);
    if (text(name) != value) ++revision_;
    chosen_[std::string(name)] = value;
}

void Parameters::assign(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        throw Error(Fault::bad_input, fmt::format("--set takes NAME=VALUE, not '{}'", assignment));
    set(assignment.substr(0, equals), assignment.substr(equals + 1));
}

const std::string& Parameters::text(std::string_view name) const {
    return was_set(name) ? chosen_.find(name)->second : find(name).initial;
}

bool Parameters::was_set(std::string_view name) const {
    const auto chosen = chosen_.find(name);
    return chosen != chosen_.end() && find(name).allows(chosen->second);
}

int Parameters::integer(std::string_view name) const {
    return parse_number<int>(text(name)).value();
}

float Parameters::real(std::string_view name) const {
    return parse_number<float>(text(name)).value();
}

const Parameter& Parameters::find(std::string_view name) const {
    const auto found = std::ranges::find(declared_, name, &Parameter::name);
    if (found != declared_.end()) return *found;
    std::string known;
    for (const Parameter& parameter : declared_)
        known += fmt::format(" {}={}", parameter.name, parameter.describe_values());
    throw Error(Fault::bad_input, fmt::format("this scene has no parameter '{}'; it has{}", name,
                                              known.empty() ? " none" : known));
}

}  // namespace clgl
