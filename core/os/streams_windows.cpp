#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdlib>

#include "streams.hpp"

namespace clgl {

void guard_standard_streams() {
    // Pictures pass through these, and text is the same bytes as on Linux.
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);

    // The console is shared with the shell, so it gets its code page back.
    static const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(stdout);
        SetConsoleOutputCP(code_page);
    });
}

std::FILE* take_stdout() {
    std::fflush(stdout);
    const int original = _dup(_fileno(stdout));
    _dup2(_fileno(stderr), _fileno(stdout));
    if (original < 0) return nullptr;
    SetHandleInformation(reinterpret_cast<HANDLE>(_get_osfhandle(original)), HANDLE_FLAG_INHERIT, 0);
    _setmode(original, _O_BINARY);
    return _fdopen(original, "wb");
}

bool is_terminal(std::FILE* stream) {
    // Not _isatty, which also says yes to NUL.
    DWORD mode = 0;
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

}  // namespace clgl
