#include "quit.hpp"

#include <atomic>
#include <clgl/error.hpp>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

#include "console.hpp"
#include "os/process.hpp"
#include "os/signals.hpp"
#include "results.hpp"

namespace clgl {
namespace {
using namespace std::chrono_literals;

std::atomic<bool> quit_was_requested = false;
std::mutex rescue_mutex;
const std::function<void()>* rescue_work = nullptr;

/// Skips the destructors, which would wait for the device.
[[noreturn]] void exit_now(int status) {
    kill_child_processes();
    std::_Exit(status);
}

[[noreturn]] void rescue_and_exit() {
    rescue_mutex.lock();
    if (rescue_work != nullptr) (*rescue_work)();
    exit_now(exit_status(has_crashed() ? static_cast<int>(Fault::failed) : 0));
}

[[noreturn]] void run_watchdog() {
    while (!quit_was_requested && !has_crashed()) {
        if (termination_signal_within(50ms)) request_quit();
    }
    // One hang-up or `timeout` often sends two signals, so those that follow closely mean nothing new.
    const auto ignore_signals_for = [](std::chrono::milliseconds time) {
        const auto end = std::chrono::steady_clock::now() + time;
        while (!has_crashed() && std::chrono::steady_clock::now() < end) termination_signal_within(20ms);
    };
    ignore_signals_for(1s);
    std::thread(rescue_and_exit).detach();
    ignore_signals_for(1s);
    while (!termination_signal_within(1s)) continue;
    exit_now(static_cast<int>(Fault::failed));
}

}  // namespace

void start_watchdog() {
    hold_termination_signals();
    std::thread(run_watchdog).detach();
}

void request_quit() {
    quit_was_requested = true;
}

bool quit_requested() {
    return quit_was_requested;
}

Rescue::Rescue(std::function<void()> save) : save_(std::move(save)) {
    const std::lock_guard lock(rescue_mutex);
    outer_ = std::exchange(rescue_work, &save_);
}

Rescue::~Rescue() {
    const std::lock_guard lock(rescue_mutex);
    rescue_work = outer_;
}

void explain_crashes(const std::filesystem::path& kernel) {
    const std::string message =
        fmt::format("clgl: the kernel '{}' crashed. {}\n", kernel.string(), crash_advice(kernel));
    exit_on_crash(kernel.empty() ? "" : message, static_cast<int>(Fault::failed), 2s);
}

std::string crash_advice(const std::filesystem::path& kernel) {
    return fmt::format(
        "The usual causes are an index outside an array, and a huge private array. Oclgrind finds the line:\n"
        "  oclgrind clgl --headless --frames 1 --size 64x64 --kernel '{}'",
        kernel.string());
}

}  // namespace clgl
