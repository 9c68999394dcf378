// Splits OpenCL C into tokens, so that a name can be told from the same letters in a comment or a string.
#pragma once

#include <string_view>
#include <vector>

namespace clgl {

struct Token {
    /// A name or a run of digits, a literal with its quotes, or one other character. It points into the
    /// source.
    std::string_view text;
    /// The braces that are open around it. Those in directives do not count.
    int depth = 0;
    /// It is part of a line that starts with #.
    bool in_directive = false;
};

/// Nothing is preprocessed: both branches of an #if are there, and headers are not.
std::vector<Token> tokenize(std::string_view source);

}  // namespace clgl
