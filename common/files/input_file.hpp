// Reads a file that the user named.
#pragma once

#include <clgl/error.hpp>
#include <filesystem>
#include <string>
#include <string_view>

namespace clgl {

/// "cannot read 'FILE': CAUSE", as Fault::bad_input.
Error unreadable(const std::filesystem::path& file, std::string_view cause);

/// All the bytes of a file or pipe. Throws for a folder, a missing file or one beyond the limit.
std::string read_file(const std::filesystem::path& file, std::size_t limit_mib);

}  // namespace clgl
