// Finds the parameters and the state that a user's file declares.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clgl/error.hpp>
#include <regex>

#include "cl_tokens.hpp"
#include "shade_source.hpp"
#include "text_file.hpp"

namespace clgl {
namespace {

constexpr std::array<std::string_view, 5> frame_members{"size", "index", "time", "mouse", "buttons"};

/// As C writes it: the f of 1.5f and a leading + are allowed.
std::string plain_number(std::string text) {
    if (text.ends_with('f') || text.ends_with('F')) text.pop_back();
    return text.starts_with('+') ? text.substr(1) : text;
}

template <typename Range>
Range parse_range(const std::string& least, const std::string& most) {
    using Number = decltype(Range::least);
    const auto low = parse_number<Number>(plain_number(least));
    const auto high = parse_number<Number>(plain_number(most));
    if (!low || !high || *low >= *high) {
        throw Error(Fault::bad_input, fmt::format("{}..{} is not a range from a smaller {} to a larger",
                                                  least, most, std::is_integral_v<Number> ? "int" : "float"));
    }
    return {*low, *high};
}

/// `line` is what follows `#pragma clgl`.
Parameter parse_parameter(std::string_view line, std::span<const Parameter> earlier) {
    static const std::regex form(
        R"(\s+parameter\s+(float|int)\s+([A-Za-z_]\w*)\s*=\s*(\S+)\s+in\s+(\S+?)\s*\.\.\s*([^\s/;]+)[\s;]*)");
    constexpr std::size_t longest = 500;  // std::regex recurses on each character.
    const std::string declaration(line.substr(0, std::min({line.find("//"), line.find("/*"), longest})));
    std::smatch parts;
    if (!std::regex_match(declaration, parts, form))
        throw Error(Fault::bad_input, "write it like: #pragma clgl parameter float speed = 1 in 0..4");

    Parameter parameter{.name = parts[2], .initial = plain_number(parts[3])};
    if (std::ranges::count(frame_members, parameter.name) +
            std::ranges::count(earlier, parameter.name, &Parameter::name) !=
        0)
        throw Error(Fault::bad_input, fmt::format("Frame already has a member '{}'", parameter.name));
    if (parts[1] == "int") {
        parameter.values = parse_range<Parameter::Integers>(parts[4], parts[5]);
    } else {
        parameter.values = parse_range<Parameter::Reals>(parts[4], parts[5]);
    }
    parameter.check(parameter.initial);
    if (const std::size_t comment = line.find("//"); comment != line.npos)
        parameter.help = line.substr(std::min(line.find_first_not_of("/ \t", comment), line.size()));
    return parameter;
}

class InterfaceReader {
public:
    /// `first_line` is the number of the text's first line in `file`.
    void read(const std::filesystem::path& file, std::string_view text, int first_line) {
        const std::vector<Token> tokens = tokenize(text);
        const auto word = [&](std::size_t index) { return index < tokens.size() ? tokens[index].text : ""; };
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const Token& token = tokens[i];
            names_next_state_ |= token.text == "next_state";
            if (token.text == "state_at") {
                has_own_state_at_ |= token.in_directive ? word(i - 1) == "define" : token.depth == 0;
                calls_state_at_ |= token.in_directive || word(i + 1) == "(";
            }
            if (token.text != "clgl" || word(i - 1) != "pragma" || word(i - 2) != "#") continue;
            const std::size_t end = token.text.data() + token.text.size() - text.data();
            try {
                parameters_.push_back(
                    parse_parameter(text.substr(end, text.find_first_of("\r\n", end) - end), parameters_));
            } catch (const Error& error) {
                throw Error(
                    Fault::bad_input,
                    fmt::format("{}:{}:1: error: {}", file.string(),
                                first_line + std::ranges::count(text.substr(0, end), '\n'), error.what()));
            }
        }
    }

    [[nodiscard]] ShadeInterface result() const {
        return {parameters_, names_next_state_ && calls_state_at_ && !has_own_state_at_};
    }

private:
    std::vector<Parameter> parameters_;
    bool names_next_state_ = false;
    bool calls_state_at_ = false;
    bool has_own_state_at_ = false;
};

}  // namespace

ShadeInterface shade_interface(const KernelFile& file) {
    InterfaceReader reader;
    reader.read(file.path, file.source, 0);  // It starts with a #line directive.
    for (const std::filesystem::path& header : file.headers) reader.read(header, read_source(header), 1);
    return reader.result();
}

}  // namespace clgl
