#include <windows.h>

#include <csignal>

#include "crash_exit.hpp"
#include "signals.hpp"

namespace clgl {
namespace {

HANDLE termination_requested = nullptr;

/// Runs on a thread of its own.
BOOL WINAPI on_console_event(DWORD event) {
    SetEvent(termination_requested);
    // When the console closes, Windows ends the program as soon as this returns, or after a few seconds.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

/// Returns only if crashes are ordinary.
void on_crash() {
    const CrashExit* how = crash_exit;
    if (how->message.empty()) return;
    // All the threads that run a kernel tend to crash together.
    if (DWORD written = 0; !crashed.exchange(true)) {
        WriteFile(GetStdHandle(STD_ERROR_HANDLE), how->message.data(),
                  static_cast<DWORD>(how->message.size()), &written, nullptr);
    }
    Sleep(static_cast<DWORD>(1000 * how->delay.count()));
    TerminateProcess(GetCurrentProcess(), how->status);
}

}  // namespace

void hold_termination_signals() {
    termination_requested = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

bool termination_signal_within(std::chrono::milliseconds limit) {
    return WaitForSingleObject(termination_requested, static_cast<DWORD>(limit.count())) == WAIT_OBJECT_0;
}

void exit_on_crash(const std::string& message, int status, std::chrono::seconds delay) {
    if (!set_crash_exit({message, status, delay})) return;
    std::signal(SIGABRT, [](int) { on_crash(); });
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG {
        on_crash();
        return EXCEPTION_CONTINUE_SEARCH;
    });
}

bool has_crashed() {
    return crashed;
}

}  // namespace clgl
