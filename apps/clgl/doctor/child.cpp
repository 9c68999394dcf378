#include "child.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <list>
#include <set>
#include <sstream>
#include <thread>

#include "cl_errors.hpp"

namespace clgl::doctor {
namespace {

/// Time is counted in ticks, not by the clock, so that a suspended doctor does not wake to find hangs.
constexpr std::chrono::duration<double> tick{0.01};
constexpr int ticks_per_sample = 10;
/// A step that is still working, on a cold compile perhaps, gets this many times the timeout.
constexpr int busy_allowance = 20;

int checked(int result, const char* call) {
    if (result < 0) throw Error(Fault::failed, fmt::format("{} failed: {}", call, std::strerror(errno)));
    return result;
}

/// A nameless file that a child inherits. Unlike a pipe, it never fills up.
class MemoryFile {
public:
    MemoryFile() = default;
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { close(descriptor); }

    [[nodiscard]] off_t size() const { return lseek(descriptor, 0, SEEK_CUR); }
    [[nodiscard]] std::istringstream lines() const {
        std::string text(size(), '\0');
        checked(static_cast<int>(pread(descriptor, text.data(), text.size(), 0)), "pread");
        return std::istringstream(text);
    }

    const int descriptor = checked(memfd_create("clgl-doctor", MFD_CLOEXEC), "memfd_create");
};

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

/// Whether a thread in these process groups is running, or waiting for a core or a disk. Groups, because
/// drivers start compilers and linkers.
bool any_awake(const std::set<pid_t>& groups) {
    namespace fs = std::filesystem;
    for (const fs::path& process : fs::directory_iterator("/proc")) {
        if (!groups.contains(read_task_state(process).group)) continue;
        std::error_code gone;
        for (fs::directory_iterator task(process / "task", gone); task != end(task); task.increment(gone)) {
            const char state = read_task_state(*task).state;
            if (state != 'S' && state != 'Z') return true;
        }
    }
    return false;
}

class Child {
public:
    Child(const Probe& probe, Outcome& outcome) : outcome_(outcome), id_(checked(fork(), "fork")) {
        setpgid(id_, id_);  // In both processes, since either may run first.
        if (id_ == 0) live(probe);
    }

    [[nodiscard]] pid_t id() const { return id_; }

    /// Call it once a tick, with the seconds of sleep seen since. True once the outcome is complete.
    bool finished(double slept, double timeout) {
        if (int status = 0; waitpid(id_, &status, WNOHANG) == id_) {
            conclude(WIFSIGNALED(status)
                         ? Failure{Trouble::crash, fmt::format("crashed ({})", strsignal(WTERMSIG(status)))}
                         : Failure{Trouble::exit,
                                   fmt::format("ended the process with status {}", WEXITSTATUS(status))},
                     status == 0);
            return true;
        }
        if (const off_t sent = messages_.size(); std::exchange(sent_, sent) != sent) asleep_ = waited_ = 0;
        asleep_ += slept;
        waited_ += tick.count();
        if (asleep_ < timeout && waited_ < timeout * busy_allowance) return false;
        kill(-id_, SIGKILL);  // No wait follows: a process that is stuck in the kernel may never die.
        conclude({Trouble::hang, asleep_ >= timeout
                                     ? fmt::format("hung (idle for {:g} s)", timeout)
                                     : fmt::format("hung (no result in {:g} s)", timeout * busy_allowance)},
                 false);
        return true;
    }

private:
    [[noreturn]] void live(const Probe& probe) const noexcept {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        const rlimit no_core{};
        setrlimit(RLIMIT_CORE, &no_core);
        std::signal(SIGSEGV, SIG_DFL);  // A sanitizer's handler would disguise a crash as an exit.
        dup2(chatter_.descriptor, STDOUT_FILENO);
        dup2(chatter_.descriptor, STDERR_FILENO);
        for (const auto& [name, value] : probe.environment)
            value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1);

        const Channel channel(messages_.descriptor);
        channel.send("ending", attempt([&] { probe.work(channel); }));
        channel.step("exiting");
        std::exit(0);  // Not _exit: some drivers crash in their exit handlers, and that is a finding too.
    }

    void conclude(Failure death, bool clean_exit) {
        Json& facts = outcome_.facts;
        std::string line;
        for (auto lines = messages_.lines(); std::getline(lines, line) && !lines.eof();)
            facts.update(Json::parse(line));
        if (clean_exit && facts.contains("ending")) {
            outcome_.failure = facts["ending"];
            return;
        }
        std::string last_words;
        for (auto lines = chatter_.lines(); std::getline(lines >> std::ws, line);) last_words = line;
        death.reason += " while " + facts.value("step", "starting");
        if (!last_words.empty()) death.reason += fmt::format("; it last printed \"{:.200}\"", last_words);
        outcome_.failure = std::move(death);
    }

    Outcome& outcome_;
    MemoryFile messages_;
    MemoryFile chatter_;
    off_t sent_ = 0;
    double asleep_ = 0;
    double waited_ = 0;
    pid_t id_;  // Last, since the child needs the rest.
};

}  // namespace

void Channel::send(const std::string& key, const Json& value) const {
    dprintf(file_, "%s\n", Json{{key, value}}.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
}

void run_probes(const std::vector<Probe>& probes, const Options& options) {
    std::signal(SIGCHLD, SIG_DFL);  // If it was inherited as ignored, waitpid would tell nothing.
    std::vector<Outcome> outcomes(probes.size());
    std::list<Child> children;
    for (std::size_t next = 0, ticks = 1; next < probes.size() || !children.empty(); ++ticks) {
        for (; next < probes.size() && std::ssize(children) < options.jobs; ++next)
            children.emplace_back(probes[next], outcomes[next]);
        std::this_thread::sleep_for(tick);

        // A probe may be waiting for a lock that another holds, so only a sleep of all of them counts.
        std::set<pid_t> groups;
        for (const Child& child : children) groups.insert(child.id());
        const bool asleep = ticks % ticks_per_sample == 0 && !any_awake(groups);
        const double slept = asleep ? tick.count() * ticks_per_sample : 0;
        children.remove_if([&](Child& child) { return child.finished(slept, options.timeout); });
    }
    for (std::size_t i = 0; i < probes.size(); ++i) probes[i].collect(outcomes[i]);
}

Failure attempt(const std::function<void()>& work) {
    try {
        naming_cl_errors(work);
        return {};
    } catch (const std::exception& error) {
        return {Trouble::error, error.what()};
    }
}

}  // namespace clgl::doctor
