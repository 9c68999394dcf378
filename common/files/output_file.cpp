#include "output_file.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <clgl/error.hpp>
#include <cstdio>
#include <random>

namespace clgl {
namespace {
namespace fs = std::filesystem;

Error unwritable(const fs::path& file, int cause = errno, Fault fault = Fault::bad_input) {
    const std::string text =
        cause == ENOENT ? "its folder does not exist" : std::generic_category().message(cause);
    return {fault, fmt::format("cannot write '{}': {}", file.string(), text)};
}

/// stdout or stderr, if that is what `file` names. Opening it anew would overwrite what was printed.
std::FILE* standard_stream(const fs::path& file) {
    struct stat named = {};
    if (stat(file.c_str(), &named) != 0) return nullptr;
    for (std::FILE* stream : {stdout, stderr}) {
        struct stat open = {};
        if (fstat(fileno(stream), &open) == 0 && open.st_dev == named.st_dev && open.st_ino == named.st_ino) {
            return stream;
        }
    }
    return nullptr;
}

/// What is at `file` now. Throws if that must not be written over.
fs::file_status present_status(const fs::path& file) {
    if (file.empty()) throw Error(Fault::bad_input, "cannot write a file with an empty name");
    std::error_code failure;
    const fs::file_status status = fs::status(file, failure);
    if (!fs::status_known(status)) throw unwritable(file, failure.value());
    if (fs::is_directory(status)) throw unwritable(file, EISDIR);
    if (fs::exists(status) && access(file.c_str(), W_OK) != 0) throw unwritable(file);
    return status;
}

/// Unlike fs::canonical, this also follows a link to a file that does not exist yet.
fs::path link_target(fs::path file) {
    for (std::error_code ignored; fs::is_symlink(file, ignored);)
        file = file.parent_path() / fs::read_symlink(file);
    return file;
}

/// Beside the target, because a rename cannot leave its file system.
fs::path temporary_beside(const fs::path& target) {
    return target.parent_path() / fmt::format(".clgl-{:08x}.tmp", std::random_device()());
}

/// These two return errno, or 0.
int put(std::FILE* stream, std::string_view bytes) {
    const bool written = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream) == 1;
    return written && std::fflush(stream) == 0 ? 0 : errno;
}

int put(const fs::path& file, const char* mode, std::string_view bytes) {
    std::FILE* stream = std::fopen(file.c_str(), mode);
    if (stream == nullptr) return errno;
    const int cause = put(stream, bytes);
    return std::fclose(stream) == 0 ? cause : errno;
}

int replace_file(const fs::path& target, fs::file_status present, std::string_view bytes) {
    const fs::path temporary = temporary_beside(target);
    std::error_code ignored;
    int cause = put(temporary, "wbx", bytes);
    if (cause == 0 && fs::exists(present)) fs::permissions(temporary, present.permissions(), ignored);
    if (cause == 0 && std::rename(temporary.c_str(), target.c_str()) != 0) cause = errno;
    if (cause != 0) fs::remove(temporary, ignored);
    return cause;
}

}  // namespace

void check_writable(const fs::path& file, const std::vector<fs::path>& inputs) {
    for (std::error_code ignored; const fs::path& input : inputs) {
        if (!fs::equivalent(file, input, ignored)) continue;
        throw Error(Fault::bad_input, fmt::format("cannot write '{}': it is also an input", file.string()));
    }
    if (standard_stream(file) != nullptr || fs::is_other(present_status(file))) return;
    const fs::path trial = temporary_beside(link_target(file));
    if (const int cause = put(trial, "wbx", "")) throw unwritable(file, cause);
    fs::remove(trial);
}

void write_file(const fs::path& file, std::string_view bytes) {
    int cause = 0;
    if (std::FILE* stream = standard_stream(file)) {
        cause = put(stream, bytes);
    } else if (const fs::file_status present = present_status(file); fs::is_other(present)) {
        cause = put(file, "wb", bytes);
    } else {
        cause = replace_file(link_target(file), present, bytes);
    }
    const bool path_is_wrong = cause == ENOENT || cause == ENOTDIR || cause == EACCES || cause == EROFS;
    if (cause != 0) throw unwritable(file, cause, path_is_wrong ? Fault::bad_input : Fault::failed);
}

fs::path unused_name(std::string_view stem, std::string_view extension) {
    static std::atomic<int> last_number = 0;
    while (true) {
        fs::path name = fmt::format("{}-{:03}{}{}", stem, ++last_number,
                                    extension.starts_with('.') ? "" : ".", extension);
        if (std::error_code ignored; !fs::exists(fs::symlink_status(name, ignored))) return name;
    }
}

}  // namespace clgl
