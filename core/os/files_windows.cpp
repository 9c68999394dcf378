#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <cstring>
#include <optional>
#include <tuple>

#include "files.hpp"
#include "handle_windows.hpp"

namespace clgl {
namespace {

/// The volume, and the file's index in it.
using FileId = std::optional<std::tuple<DWORD, DWORD, DWORD>>;

FileId file_id(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION info{};
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &info))
        return std::nullopt;
    return FileId({info.dwVolumeSerialNumber, info.nFileIndexHigh, info.nFileIndexLow});
}

Handle open_existing(const std::filesystem::path& file, DWORD access) {
    return Handle(CreateFileW(file.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

FileId file_id(const std::filesystem::path& file) {
    return file_id(open_existing(file, 0).get());
}

HANDLE handle_of(std::FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

bool same_id(const FileId& a, const FileId& b) {
    return a && a == b;
}

/// Windows's pipes and devices have no identity, so the null device is known by its name.
bool is_null_device(const std::filesystem::path& file) {
    return _wcsicmp(file.filename().c_str(), L"NUL") == 0;
}

}  // namespace

std::FILE* open_file(const std::filesystem::path& file, const char* mode) {
    // The C library that MinGW links has no "x", so the file is created first.
    std::wstring wide_mode(mode, mode + std::strlen(mode));
    if (std::erase(wide_mode, L'x') != 0) {
        const int created = _wopen(file.c_str(), _O_CREAT | _O_EXCL | _O_WRONLY, _S_IREAD | _S_IWRITE);
        if (created < 0) return nullptr;
        _close(created);
    }
    return _wfopen(file.c_str(), (wide_mode + L'N').c_str());
}

bool same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    return (is_null_device(a) && is_null_device(b)) || same_id(file_id(a), file_id(b));
}

bool same_file(const std::filesystem::path& file, std::FILE* stream) {
    return same_id(file_id(file), file_id(handle_of(stream)));
}

bool same_file(std::FILE* a, std::FILE* b) {
    return same_id(file_id(handle_of(a)), file_id(handle_of(b)));
}

std::filesystem::path null_device() {
    return "NUL";
}

std::error_code write_access(const std::filesystem::path& file) {
    return open_existing(file, GENERIC_WRITE) ? std::error_code() : last_error();
}

std::error_code rename_without_replacing(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (MoveFileExW(from.c_str(), to.c_str(), 0)) return {};
    return GetLastError() == ERROR_ALREADY_EXISTS ? make_error_code(std::errc::file_exists) : last_error();
}

}  // namespace clgl
