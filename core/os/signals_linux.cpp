#include <unistd.h>

#include <array>
#include <csignal>

#include "crash_exit.hpp"
#include "signals.hpp"

namespace clgl {
namespace {

sigset_t termination_signals;

// SIGFPE is left to the drivers, which step over an integer division by zero.
constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT};
std::array<struct sigaction, NSIG> ordinary_actions;

void on_crash(int signal) {
    const CrashExit* how = crash_exit;
    if (how->message.empty()) {
        sigaction(signal, &ordinary_actions[signal], nullptr);
        raise(signal);
        return;
    }
    // All the threads that run a kernel tend to crash together.
    if (!crashed.exchange(true)) {
        [[maybe_unused]] const auto written = write(STDERR_FILENO, how->message.data(), how->message.size());
    }
    sleep(how->delay.count());
    _exit(how->status);
}

}  // namespace

void hold_termination_signals() {
    sigemptyset(&termination_signals);
    sigaddset(&termination_signals, SIGINT);
    sigaddset(&termination_signals, SIGTERM);
    struct sigaction hang_up = {};
    sigaction(SIGHUP, nullptr, &hang_up);
    if (hang_up.sa_handler != SIG_IGN) sigaddset(&termination_signals, SIGHUP);  // Unless under nohup.
    // Blocked, not handled: the LLVM inside a driver replaces handlers with its own.
    pthread_sigmask(SIG_BLOCK, &termination_signals, nullptr);
}

bool termination_signal_within(std::chrono::milliseconds limit) {
    const timespec time{limit.count() / 1000, limit.count() % 1000 * 1'000'000};
    return sigtimedwait(&termination_signals, nullptr, &time) > 0;
}

void exit_on_crash(const std::string& message, int status, std::chrono::seconds delay) {
    if (message.empty() && crash_exit == nullptr) return;
    if (!set_crash_exit({message, status, delay})) return;
    struct sigaction action = {};
    action.sa_handler = on_crash;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : crash_signals) sigaction(signal, &action, &ordinary_actions[signal]);
}

bool has_crashed() {
    return crashed;
}

}  // namespace clgl
