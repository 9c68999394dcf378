// Reads the user's source code.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace clgl {

inline constexpr std::size_t max_source_mib = 64;

/// The text without a byte-order mark or no-break spaces. Throws Fault::bad_input, naming the file and the
/// cause, for a missing file, a folder, binary or UTF-16 content, or more than `max_source_mib`.
std::string read_source(const std::filesystem::path& file);

/// The same, for bytes that were already read from `file`.
std::string source_text(const std::filesystem::path& file, std::string bytes);

/// Whether the bytes start with the mark that Windows editors put before UTF-16.
bool is_utf16(std::string_view bytes);

}  // namespace clgl
