// An OpenCL driver with no platform and one vice. CLGL_BAD_DRIVER is ACT-MOMENT, such as crash-loading:
//
//   acts      crash, exit, hang, spin (for ever), toil (for a second, in a process of its own, as a compiler
//   does) moments   loading, listing, exiting
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <clgl/export.hpp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

void spin_for(std::chrono::seconds time) {
    const auto end = std::chrono::steady_clock::now() + time;
    while (std::chrono::steady_clock::now() < end) {
    }
}

void misbehave(std::string_view moment) {
    const char* variable = std::getenv("CLGL_BAD_DRIVER");
    const std::string_view vice = variable != nullptr ? variable : "";
    if (!vice.ends_with(moment)) return;
    std::fputs("bad driver: giving up\n", stderr);
    if (vice.starts_with("crash")) std::raise(SIGSEGV);
    if (vice.starts_with("exit")) _exit(0);  // The status that looks like success.
    if (vice.starts_with("spin")) spin_for(std::chrono::hours(1));
    while (vice.starts_with("hang")) pause();
    if (vice.starts_with("toil")) {
        if (fork() == 0) {
            spin_for(std::chrono::seconds(1));
            _exit(0);
        }
        wait(nullptr);
    }
}

const struct Lifetime {
    Lifetime() { misbehave("loading"); }
    ~Lifetime() { misbehave("exiting"); }
} lifetime;

int get_platforms(unsigned /*capacity*/, void* /*platforms*/, unsigned* count) {
    misbehave("listing");
    if (count != nullptr) *count = 0;
    return -1001;  // CL_PLATFORM_NOT_FOUND_KHR
}

}  // namespace

extern "C" CLGL_API void* clGetExtensionFunctionAddress(const char* name) {
    return std::string_view(name) == "clIcdGetPlatformIDsKHR" ? reinterpret_cast<void*>(get_platforms)
                                                              : nullptr;
}

// ocl-icd skips a driver without this.
extern "C" CLGL_API int clGetPlatformInfo(void*, unsigned, std::size_t, void*, std::size_t*) {
    return -32;  // CL_INVALID_PLATFORM
}
