// LLVM's assembly language, as lines of text. Only what Clang and opt print need be understood.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace clgl::ir {

using Lines = std::vector<std::string>;
using Names = std::set<std::string, std::less<>>;

/// `define RESULT @name(PARAMETERS) ATTRIBUTES { BODY }`, or a declaration if the body is empty.
struct Function {
    std::string result;  ///< With the linkage and the calling convention.
    std::string parameters;
    std::string attributes;
    Lines body;
};

struct Module {
    explicit Module(std::string_view text);
    [[nodiscard]] std::string text() const;

    /// What follows "NAME = " among the globals, or nothing.
    [[nodiscard]] std::string_view global(std::string_view name) const;
    /// `name`, and every function that it calls, however indirectly.
    [[nodiscard]] Names reached_from(std::string_view name) const;
    /// An upper bound on the size of a type.
    [[nodiscard]] double bytes_of(std::string_view type) const;

    Lines globals;  ///< All that is not a function: types, variables, attribute groups and metadata.
    std::map<std::string, Function, std::less<>> functions;
};

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}
/// The text from the first `start` to the next `end`, without them. Empty if there is no `start`.
std::string_view between(std::string_view text, std::string_view start, std::string_view end);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
/// Splits at the commas that are outside all brackets.
std::vector<std::string_view> split_list(std::string_view list);

/// The function that an instruction calls, without its @; empty for any other instruction.
std::string_view callee(std::string_view line);
/// The value that an instruction defines, with its %; empty if there is none.
std::string_view defined_value(std::string_view line);
/// The type that an instruction allocates on the stack; empty for any other instruction.
std::string_view allocated_type(std::string_view line);
/// The name of the block that starts at this line; empty for an instruction.
std::string_view label(std::string_view line);
/// "sin" for _Z3sinDv3_f. A name that is not mangled stays as it is.
std::string_view source_name(std::string_view symbol);

}  // namespace clgl::ir
