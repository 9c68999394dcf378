// Owns a Win32 handle.
#pragma once

#include <windows.h>

#include <memory>
#include <system_error>

namespace clgl {

struct CloseWindowsHandle {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};

/// Empty where the call that should have made it has failed, whichever way that call says so.
class Handle : public std::unique_ptr<void, CloseWindowsHandle> {
public:
    explicit Handle(HANDLE handle = nullptr)
        : unique_ptr(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
};

inline std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

}  // namespace clgl
