// Reads a file that the user named.
#pragma once

#include <clgl/error.hpp>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace clgl {

/// "cannot read 'FILE': CAUSE", as Fault::bad_input.
Error unreadable(const std::filesystem::path& file, std::string_view cause);

/// All the bytes of a file or pipe. Throws for a folder, a missing file or one beyond the limit.
std::string read_file(const std::filesystem::path& file, std::size_t limit_mib);

/// The files that no result may replace: those that `read_file` has read, and those noted here.
std::vector<std::filesystem::path> input_files();
void note_input(const std::filesystem::path& file);

}  // namespace clgl
