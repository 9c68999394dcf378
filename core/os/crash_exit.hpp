// What exit_on_crash was last told, for each system's crash handlers.
#pragma once

#include <atomic>
#include <chrono>
#include <list>
#include <string>

namespace clgl {

struct CrashExit {
    std::string message;
    int status;
    std::chrono::seconds delay;
};

inline std::atomic<const CrashExit*> crash_exit = nullptr;
inline std::atomic<bool> crashed = false;

/// True the first time, when the handlers have yet to be installed.
inline bool set_crash_exit(CrashExit how) {
    // None is ever freed, because a handler may be reading it.
    static auto& exits = *new std::list<CrashExit>;
    return crash_exit.exchange(&exits.emplace_back(std::move(how))) == nullptr;
}

}  // namespace clgl
