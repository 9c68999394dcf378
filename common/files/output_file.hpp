// Writes a file so that a failure never costs the user one. Commands go through results.hpp.
#pragma once

#include <clgl/error.hpp>
#include <cstdio>
#include <filesystem>
#include <string_view>
#include <system_error>

namespace clgl {

/// "cannot write 'FILE': CAUSE".
Error unwritable(const std::filesystem::path& file, std::error_code cause, Fault fault = Fault::failed);

/// Throws Fault::bad_input, with the cause, where `write_file` could not write. It changes nothing on disk.
void check_writable(const std::filesystem::path& file);

/// Replaces the file in one step: it holds either what it held or all of `bytes`. A symbolic link is
/// followed; a pipe or a device is written directly. Any thread may call it.
void write_file(const std::filesystem::path& file, std::string_view bytes);

std::error_code write_stream(std::FILE* stream, std::string_view bytes);

/// Unlike std::filesystem::canonical, this also follows a link to a file that does not exist yet.
std::filesystem::path link_target(std::filesystem::path file);

/// A hidden file beside `target`, where a rename can reach it. It is removed unless it has been renamed.
class Draft {
public:
    explicit Draft(const std::filesystem::path& target, std::string_view bytes = {});
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Takes the target's place and permissions.
    void replace_target() const;
    /// Takes this name, or returns false if a file has it.
    [[nodiscard]] bool take_name(const std::filesystem::path& name) const;

private:
    std::filesystem::path target_;
    std::filesystem::path path_;
};

}  // namespace clgl
