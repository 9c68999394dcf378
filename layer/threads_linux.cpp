#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "threads.hpp"

namespace clgl::layer {

long process_id() {
    return getpid();
}

void name_this_thread(const char* name) {
    pthread_setname_np(pthread_self(), name);
}

bool other_threads_are_blocked() {
    const std::string self = std::to_string(gettid());
    std::error_code error;
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", error)) {
        if (thread.path().filename() == self) continue;
        // The system call that it is in, and its arguments. Locks, conditions and joins all end in futex(2).
        std::ifstream file(thread.path() / "syscall");
        long call = 0;
        std::array<std::uint64_t, 4> arguments{};
        file >> call >> std::hex;
        for (std::uint64_t& argument : arguments) file >> argument;
        const bool has_timeout = arguments[3] != 0;
        if (!file || call != SYS_futex || has_timeout) return false;
    }
    return !error;
}

void before_threads_end(void (*function)()) {
    std::atexit(function);
}

}  // namespace clgl::layer
