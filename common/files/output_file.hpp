// Writes results so that a failure never costs the user a file.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace clgl {

/// Throws Fault::bad_input, with the cause, where `write_file` could not write, or where `file`
/// is one of the `inputs`. Call it before long work. It changes nothing on disk.
void check_writable(const std::filesystem::path& file, const std::vector<std::filesystem::path>& inputs = {});

/// Replaces the file in one step: it holds either what it held or all of `bytes`. A symbolic link is
/// followed; a pipe or a device, such as /dev/stdout, is written directly. Any thread may call it.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// A name in the current folder that no file has: ("clgl", ".png") gives clgl-001.png, clgl-002.png...
/// The dot is optional. No name is given twice, even if its file has not been written yet.
std::filesystem::path unused_name(std::string_view stem, std::string_view extension);

}  // namespace clgl
