#include "cl_tokens.hpp"

#include <algorithm>
#include <cctype>

namespace clgl {
namespace {

bool is_name_character(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
}

/// Of the backslash and line end that `text` starts with, or 0.
std::size_t splice_length(std::string_view text) {
    return text.starts_with("\\\n") ? 2 : text.starts_with("\\\r\n") ? 3 : 0;
}

/// Of the comment or blank that `text` starts with, or 0. A line's end is neither.
std::size_t blank_length(std::string_view text) {
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
    if (text.starts_with("//")) {
        std::size_t end = 2;
        while (end < text.size() && text[end] != '\n')
            end += std::max<std::size_t>(splice_length(text.substr(end)), 1);
        return end;
    }
    if (text[0] != '\n' && std::isspace(static_cast<unsigned char>(text[0])) != 0) return 1;
    return splice_length(text);
}

std::size_t token_length(std::string_view text) {
    if (is_name_character(text[0])) return std::ranges::find_if_not(text, is_name_character) - text.begin();
    if (text[0] != '"' && text[0] != '\'') return 1;
    for (std::size_t end = 1; end < text.size() && text[end] != '\n'; end += text[end] == '\\' ? 2 : 1) {
        if (text[end] == text[0]) return end + 1;
    }
    return 1;  // A lone quote, as in prose under #if 0.
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
    std::vector<Token> tokens;
    int depth = 0;
    bool in_directive = false;
    while (!source.empty()) {
        if (const std::size_t blank = blank_length(source); blank != 0) {
            source.remove_prefix(blank);
            continue;
        }
        const std::string_view text = source.substr(0, token_length(source));
        source.remove_prefix(text.size());
        in_directive = text == "#" || (in_directive && text != "\n");
        if (text == "}" && !in_directive) depth = std::max(depth - 1, 0);
        if (text != "\n") tokens.push_back({text, depth, in_directive});
        if (text == "{" && !in_directive) ++depth;
    }
    return tokens;
}

}  // namespace clgl
