#include <windows.h>

#include <bit>
#include <cstring>
#include <string>

#include "threads.hpp"

namespace clgl::layer {

long process_id() {
    return static_cast<long>(GetCurrentProcessId());
}

void name_this_thread(const char* name) {
    // Only since Windows 10.
    const FARPROC found = GetProcAddress(GetModuleHandleW(L"kernel32.dll"), "SetThreadDescription");
    if (const auto describe = std::bit_cast<HRESULT(WINAPI*)(HANDLE, const wchar_t*)>(found))
        describe(GetCurrentThread(), std::wstring(name, name + std::strlen(name)).c_str());
}

bool other_threads_are_blocked() {
    return false;
}

void before_threads_end(void (* /*function*/)()) {
    // Windows ends the other threads before it runs a DLL's exit handlers, or GL's.
}

}  // namespace clgl::layer
