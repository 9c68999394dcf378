#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <optional>
#include <utility>

#include "files.hpp"

namespace clgl {
namespace {

using FileId = std::optional<std::pair<dev_t, ino_t>>;

FileId file_id(const std::filesystem::path& file) {
    struct stat status = {};
    return stat(file.c_str(), &status) == 0 ? FileId({status.st_dev, status.st_ino}) : std::nullopt;
}

FileId file_id(std::FILE* stream) {
    struct stat status = {};
    return fstat(fileno(stream), &status) == 0 ? FileId({status.st_dev, status.st_ino}) : std::nullopt;
}

bool same_id(const FileId& a, const FileId& b) {
    return a && a == b;
}

std::error_code error_unless(bool succeeded) {
    return {succeeded ? 0 : errno, std::generic_category()};
}

}  // namespace

std::FILE* open_file(const std::filesystem::path& file, const char* mode) {
    return std::fopen(file.c_str(), (std::string(mode) + 'e').c_str());
}

bool same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    return same_id(file_id(a), file_id(b));
}

bool same_file(const std::filesystem::path& file, std::FILE* stream) {
    return same_id(file_id(file), file_id(stream));
}

bool same_file(std::FILE* a, std::FILE* b) {
    return same_id(file_id(a), file_id(b));
}

std::filesystem::path null_device() {
    return "/dev/null";
}

std::error_code write_access(const std::filesystem::path& file) {
    return error_unless(access(file.c_str(), W_OK) == 0);
}

std::error_code rename_without_replacing(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return {};
    // NFS lacks that flag, and has hard links.
    const bool lacks_flag = errno == EINVAL || errno == ENOSYS;
    return error_unless(lacks_flag && link(from.c_str(), to.c_str()) == 0 && unlink(from.c_str()) == 0);
}

}  // namespace clgl
