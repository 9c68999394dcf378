#include "text_file.hpp"

#include "input_file.hpp"

namespace clgl {

std::string read_source(const std::filesystem::path& file) {
    return source_text(file, read_file(file, max_source_mib));
}

std::string source_text(const std::filesystem::path& file, std::string bytes) {
    if (is_utf16(bytes)) throw unreadable(file, "it is UTF-16 text; save it as UTF-8");
    if (bytes.find('\0') != std::string::npos) {
        throw unreadable(file, "it holds binary data or UTF-16, not UTF-8 source text");
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return bytes;
}

bool is_utf16(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

}  // namespace clgl
