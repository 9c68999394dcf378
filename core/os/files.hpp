// What std::filesystem and <cstdio> leave out.
#pragma once

#include <cstdio>
#include <filesystem>
#include <system_error>

namespace clgl {

/// std::fopen for any path. A child process does not inherit the file.
std::FILE* open_file(const std::filesystem::path& file, const char* mode);

/// Whether both exist and are one file. Unlike std::filesystem::equivalent, it knows pipes and devices.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);
bool same_file(const std::filesystem::path& file, std::FILE* stream);
bool same_file(std::FILE* a, std::FILE* b);

/// /dev/null or NUL.
std::filesystem::path null_device();

/// Why this user may not write to a file that exists, if so.
std::error_code write_access(const std::filesystem::path& file);

/// Renames in one step, or fails with std::errc::file_exists.
std::error_code rename_without_replacing(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace clgl
