#include "output_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <random>

#include "os/files.hpp"

namespace clgl {
namespace {
namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

/// What is at `file` now. Throws if that must not be written over.
fs::file_status present_status(const fs::path& file) {
    if (file.empty()) throw Error(Fault::bad_input, "cannot write a file with an empty name");
    if (same_file(file, null_device()))
        return fs::file_status(fs::file_type::character);  // NUL has no status.
    std::error_code cause;
    const fs::file_status status = fs::status(file, cause);
    if (fs::status_known(status)) cause = fs::exists(status) ? write_access(file) : std::error_code();
    if (fs::is_directory(status)) cause = std::make_error_code(std::errc::is_a_directory);
    if (cause) throw unwritable(file, cause);
    return status;
}

std::error_code write_directly(const fs::path& file, const char* mode, std::string_view bytes) {
    std::FILE* stream = open_file(file, mode);
    if (stream == nullptr) return last_error();
    const std::error_code cause = write_stream(stream, bytes);
    return std::fclose(stream) == 0 ? cause : last_error();
}

}  // namespace

Error unwritable(const fs::path& file, std::error_code cause, Fault fault) {
    const bool no_folder = cause == std::errc::no_such_file_or_directory;
    return {fault, fmt::format("cannot write '{}': {}", file.string(),
                               no_folder ? "its folder does not exist" : cause.message())};
}

void check_writable(const fs::path& file) {
    try {
        if (!fs::is_other(present_status(file))) const Draft trial(file);
    } catch (const Error& error) {
        throw Error(Fault::bad_input, error.what());
    }
}

void write_file(const fs::path& file, std::string_view bytes) {
    if (!fs::is_other(present_status(file))) return Draft(file, bytes).replace_target();
    if (const std::error_code cause = write_directly(file, "wb", bytes)) throw unwritable(file, cause);
}

std::error_code write_stream(std::FILE* stream, std::string_view bytes) {
    const bool written = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream) == 1;
    return written && std::fflush(stream) == 0 ? std::error_code() : last_error();
}

fs::path link_target(fs::path file) {
    constexpr int most_links = 40;  // More are a loop.
    std::error_code ignored;
    for (int links = 0; links < most_links && fs::is_symlink(file, ignored); ++links)
        file = file.parent_path() / fs::read_symlink(file);
    return file;
}

Draft::Draft(const fs::path& target, std::string_view bytes)
    : target_(target),
      path_(link_target(target).parent_path() / fmt::format(".clgl-{:08x}.tmp", std::random_device()())) {
    const std::error_code cause = write_directly(path_, "wbx", bytes);
    if (!cause) return;
    if (std::error_code ignored; cause != std::errc::file_exists) fs::remove(path_, ignored);
    throw unwritable(target, cause);
}

Draft::~Draft() {
    std::error_code ignored;
    fs::remove(path_, ignored);
}

void Draft::replace_target() const {
    std::error_code cause;
    if (const fs::file_status present = present_status(target_); fs::exists(present))
        fs::permissions(path_, present.permissions(), cause);
    fs::rename(path_, link_target(target_), cause);
    if (cause) throw unwritable(target_, cause);
}

bool Draft::take_name(const fs::path& name) const {
    const std::error_code cause = rename_without_replacing(path_, name);
    if (cause && cause != std::errc::file_exists) throw unwritable(name, cause);
    return !cause;
}

}  // namespace clgl
