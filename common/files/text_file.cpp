#include "text_file.hpp"

#include "input_file.hpp"

namespace clgl {
namespace {

/// Code that is copied from a web page has no-break spaces, which look right and do not compile.
std::string with_plain_spaces(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"' || text[at] == '\n') in_string = text[at] == '"' && !in_string;
        const bool is_no_break_space = !in_string && text.substr(at, 2) == "\xC2\xA0";
        plain += is_no_break_space ? ' ' : text[at];
        if (is_no_break_space) ++at;
    }
    return plain;
}

}  // namespace

std::string read_source(const std::filesystem::path& file) {
    return source_text(file, read_file(file, max_source_mib));
}

std::string source_text(const std::filesystem::path& file, std::string bytes) {
    if (is_utf16(bytes)) throw unreadable(file, "it is UTF-16 text; save it as UTF-8");
    if (bytes.find('\0') != std::string::npos) {
        throw unreadable(file, "it holds binary data or UTF-16, not UTF-8 source text");
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return with_plain_spaces(bytes);
}

bool is_utf16(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

}  // namespace clgl
