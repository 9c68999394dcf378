#include <windows.h>
// psapi.h needs windows.h first.
#include <malloc.h>
#include <psapi.h>

#include "usage.hpp"

namespace clgl {
namespace {

PROCESS_MEMORY_COUNTERS memory_counters() {
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters;
}

SIZE_T forgotten_peak = 0;

}  // namespace

double cpu_milliseconds() {
    FILETIME created{}, ended{}, kernel{}, user{};
    GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
    const auto milliseconds = [](FILETIME time) {
        return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) / 1e4;
    };
    return milliseconds(kernel) + milliseconds(user);
}

double peak_memory_mib() {
    // Windows cannot reset the peak. Until that is passed, the present size is the best that is known.
    const PROCESS_MEMORY_COUNTERS counters = memory_counters();
    const bool is_new = counters.PeakWorkingSetSize > forgotten_peak;
    return static_cast<double>(is_new ? counters.PeakWorkingSetSize : counters.WorkingSetSize) / (1 << 20);
}

void forget_peak_memory() {
    forgotten_peak = memory_counters().PeakWorkingSetSize;
}

void return_freed_memory() {
    _heapmin();
}

}  // namespace clgl
