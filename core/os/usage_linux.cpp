#include <malloc.h>

#include <ctime>
#include <fstream>
#include <string>

#include "usage.hpp"

namespace clgl {

double cpu_milliseconds() {
    return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

double peak_memory_mib() {
    std::ifstream status("/proc/self/status");
    double kib = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> kib;
    }
    return kib / 1024;
}

void forget_peak_memory() {
    std::ofstream("/proc/self/clear_refs") << "5";
}

void return_freed_memory() {
    malloc_trim(0);
}

}  // namespace clgl
