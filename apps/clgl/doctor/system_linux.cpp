#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/utsname.h>

#include <clgl/error.hpp>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "backends.hpp"
#include "system.hpp"

namespace clgl::doctor {
namespace {

struct TaskState {
    char state = 'S';
    pid_t group = 0;
};

TaskState read_task_state(const std::filesystem::path& folder) {
    std::string line;  // "ID (NAME) STATE PARENT GROUP ..."
    std::getline(std::ifstream(folder / "stat"), line);
    TaskState task;
    pid_t parent = 0;
    std::istringstream(line.substr(line.rfind(')') + 1)) >> task.state >> parent >> task.group;
    return task;
}

}  // namespace

std::string describe_system() {
    std::string name = "Linux";
    std::ifstream release("/etc/os-release");
    for (std::string key; std::getline(release >> std::ws, key, '='); std::getline(release, key)) {
        if (key == "PRETTY_NAME") release >> std::quoted(name);
    }
    utsname kernel{};
    uname(&kernel);
    return fmt::format("{}, kernel {}, {}", name, kernel.release, kernel.machine);
}

std::vector<NamedWindowSystem> window_systems() {
    return {{"GLX", WindowSystem::glx, true}, {"EGL", WindowSystem::egl, false}};
}

std::string load_library(const std::string& name, const char* function) {
    void* library = dlopen(name.c_str(), RTLD_LAZY);
    if (library == nullptr) throw Error(Fault::failed, dlerror());
    if (dlsym(library, function) == nullptr)
        throw Error(Fault::failed, fmt::format("{} has no {}", name, function));
    const link_map* entry = nullptr;
    dlinfo(library, RTLD_DI_LINKMAP, &entry);
    return std::filesystem::weakly_canonical(entry->l_name);
}

void set_variable(const std::string& name, const std::string& value) {
    value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1);
}

LevelZero list_level_zero() {
    LevelZero found;
    for (const auto& device : bringup::list_level_zero_devices())
        found.drivers[device.driver].push_back(fmt::format("{} ({})", device.name, device.type));
    return found;
}

void watch_children() {
    std::signal(SIGCHLD, SIG_DFL);  // If it was inherited as ignored, waitpid would tell nothing.
}

void become_probe() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    std::signal(SIGSEGV, SIG_DFL);  // A sanitizer's handler would disguise a crash as an exit.
}

bool any_awake(const std::set<std::int64_t>& processes) {
    namespace fs = std::filesystem;
    for (const fs::path& process : fs::directory_iterator("/proc")) {
        // Each probe leads a process group.
        if (!processes.contains(read_task_state(process).group)) continue;
        std::error_code gone;
        for (fs::directory_iterator task(process / "task", gone); task != end(task); task.increment(gone)) {
            const char state = read_task_state(*task).state;
            if (state != 'S' && state != 'Z') return true;
        }
    }
    return false;
}

std::string_view system_remedy(std::string_view /*id*/) {
    return {};
}

std::string describe_signal(int number) {
    return strsignal(number);
}

}  // namespace clgl::doctor
