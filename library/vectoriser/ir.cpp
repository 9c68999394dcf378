#include "ir.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <sstream>

namespace clgl::ir {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// The first of `stops` that is outside all brackets, or the end.
std::size_t find_outside_brackets(std::string_view text, std::string_view stops) {
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (depth == 0 && stops.find(text[i]) != nowhere) return i;
        if (text[i] == '(' || text[i] == '[' || text[i] == '{' || text[i] == '<') ++depth;
        if (text[i] == ')' || text[i] == ']' || text[i] == '}' || text[i] == '>') --depth;
    }
    return text.size();
}

std::size_t leading_number(std::string_view text) {
    std::size_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

}  // namespace

Module::Module(std::string_view text) {
    std::istringstream lines{std::string(text)};
    Lines* open = &globals;
    for (std::string line; std::getline(lines, line);) {
        if (line.empty() || line.starts_with(';')) continue;
        if (line == "}") {
            open = &globals;
        } else if (const bool defines = line.starts_with("define ");
                   defines || line.starts_with("declare ")) {
            const std::string_view head = std::string_view(line).substr(line.find(' ') + 1);
            const std::string_view rest = head.substr(head.find('(', head.find('@')) + 1);
            const std::size_t close = find_outside_brackets(rest, ")");
            Function& function = functions[std::string(between(head, "@", "("))];
            function.result = head.substr(0, head.find(" @"));
            function.parameters = rest.substr(0, close);
            function.attributes = rest.substr(close + 1, rest.size() - close - (defines ? 3 : 1));
            if (defines) open = &function.body;
        } else {
            open->push_back(std::move(line));
        }
    }
}

std::string Module::text() const {
    std::string text;
    for (const std::string& line : globals) (text += line) += '\n';
    for (const auto& [name, function] : functions) {
        const bool defined = !function.body.empty();
        text += fmt::format("{} {} @{}({}){}{}\n", defined ? "define" : "declare", function.result, name,
                            function.parameters, function.attributes, defined ? " {" : "");
        for (const std::string& line : function.body) (text += line) += '\n';
        if (defined) text += "}\n";
    }
    return text;
}

std::string_view Module::global(std::string_view name) const {
    const std::string start = fmt::format("{} = ", name);
    const auto found =
        std::ranges::find_if(globals, [&](const auto& line) { return line.starts_with(start); });
    return found == globals.end() ? std::string_view() : std::string_view(*found).substr(start.size());
}

Names Module::reached_from(std::string_view name) const {
    Names reached;
    for (std::vector pending{name}; !pending.empty();) {
        const auto function = functions.find(pending.back());
        pending.pop_back();
        if (function == functions.end() || !reached.insert(function->first).second) continue;
        for (const std::string& line : function->second.body) {
            if (const std::string_view called = callee(line); !called.empty()) pending.push_back(called);
        }
    }
    return reached;
}

double Module::bytes_of(std::string_view type) const {
    if (type.starts_with('%')) return bytes_of(global(type).substr(std::string_view("type ").size()));
    if (contains(type.substr(0, 2), "{")) {
        // Padding is less than the member that follows it, and is never more than a vector's alignment.
        const std::size_t first = type.find('{') + 1;
        double sum = 0;
        for (const std::string_view member : split_list(type.substr(first, type.rfind('}') - first))) {
            const double size = bytes_of(member);
            sum += size + std::min(size, 128.0);
        }
        return sum;
    }
    if (type.starts_with('[') || type.starts_with('<')) {
        const std::size_t element = type.find(" x ") + 3;
        const std::size_t count = type.starts_with("<3 ") ? 4 : leading_number(type.substr(1));
        return static_cast<double>(count) * bytes_of(type.substr(element, type.size() - element - 1));
    }
    if (type.starts_with('i')) return static_cast<double>(leading_number(type.substr(1))) / 8;
    return type == "float" ? 4 : 8;
}

std::string_view between(std::string_view text, std::string_view start, std::string_view end) {
    const std::size_t found = text.find(start);
    if (found == nowhere) return {};
    text.remove_prefix(found + start.size());
    return text.substr(0, text.find(end));
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t found = 0; (found = text.find(from)) != nowhere;
         text.remove_prefix(found + from.size())) {
        (result += text.substr(0, found)) += to;
    }
    return result += text;
}

std::vector<std::string_view> split_list(std::string_view list) {
    std::vector<std::string_view> items;
    for (std::size_t start = 0; (start = list.find_first_not_of(", ")) != nowhere;) {
        list.remove_prefix(start);
        const std::string_view item = list.substr(0, find_outside_brackets(list, ","));
        items.push_back(item.substr(0, item.find_last_not_of(' ') + 1));
        list.remove_prefix(item.size());
    }
    return items;
}

std::string_view callee(std::string_view line) {
    return contains(line, " call ") ? between(line, "@", "(") : std::string_view();
}

std::string_view defined_value(std::string_view line) {
    return line.starts_with("  %") ? between(line, "  ", " = ") : std::string_view();
}

std::string_view allocated_type(std::string_view line) {
    return between(line, " = alloca ", ", align");
}

std::string_view label(std::string_view line) {
    return line.starts_with(' ') ? std::string_view() : line.substr(0, line.find(':'));
}

std::string_view source_name(std::string_view symbol) {
    if (!symbol.starts_with("_Z")) return symbol;
    const std::size_t digits = symbol.find_first_of("0123456789");
    const std::size_t name = symbol.find_first_not_of("0123456789", digits);
    return name == nowhere ? symbol : symbol.substr(name, leading_number(symbol.substr(digits)));
}

}  // namespace clgl::ir
