// Requests to end, and crashes. For programs; a library must leave signals alone.
#pragma once

#include <chrono>
#include <string>

namespace clgl {

/// Ctrl-C, SIGTERM and a hang-up no longer end the program. Call it before any thread is started.
void hold_termination_signals();
/// Waits for one of those. False if none came.
bool termination_signal_within(std::chrono::milliseconds limit);

/// From now on, a crash in any thread prints `message`, waits for `delay` and exits with `status`.
/// An empty message makes crashes ordinary again.
void exit_on_crash(const std::string& message, int status, std::chrono::seconds delay = {});
/// True during that delay, in which another thread can save what is left.
bool has_crashed();

}  // namespace clgl
