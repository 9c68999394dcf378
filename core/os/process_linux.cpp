#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <clgl/error.hpp>
#include <csignal>
#include <mutex>
#include <set>
#include <sstream>
#include <thread>
#include <utility>

#include "process.hpp"

namespace clgl {
namespace {

std::mutex children_mutex;
std::set<ChildProcess*>& live_children() {
    static auto& children = *new std::set<ChildProcess*>;  // It outlasts any static that owns a child.
    return children;
}

}  // namespace

/// Kept above 2, so that it cannot be mistaken for a standard stream that our host has closed.
class Descriptor {
public:
    explicit Descriptor(int opened) : id_(opened < 0 ? -1 : fcntl(opened, F_DUPFD_CLOEXEC, 3)) {
        const int cause = errno;
        if (opened >= 0) ::close(opened);
        if (id_ < 0)
            throw Error(Fault::failed, "cannot start a program: " + std::generic_category().message(cause));
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { ::close(id_); }

    [[nodiscard]] int id() const { return id_; }

    [[nodiscard]] std::string contents() const {
        std::string bytes;
        std::array<char, 65536> block{};
        for (ssize_t count = 0; (count = pread(id_, block.data(), block.size(), std::ssize(bytes))) > 0;)
            bytes.append(block.data(), count);
        return bytes;
    }

private:
    int id_;
};

std::optional<std::filesystem::path> find_program(std::string_view name) {
    const char* search = std::getenv("PATH");
    std::istringstream folders(name.find('/') != name.npos ? ":" : search != nullptr ? search : "/usr/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        const std::filesystem::path file = std::filesystem::path(folder.empty() ? "." : folder) / name;
        if (std::error_code ignored; is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0)
            return file;
    }
    return std::nullopt;
}

std::filesystem::path executable_path() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

struct ChildProcess::State {
    // Files in memory never fill up as pipes do, so nothing has to read them while the child runs.
    Descriptor out{memfd_create("stdout", MFD_CLOEXEC)};
    Descriptor err{memfd_create("stderr", MFD_CLOEXEC)};
    // A socket, because only a socket can be written without the risk of SIGPIPE.
    std::optional<Descriptor> in;
    pid_t id = 0;
    std::mutex mutex;  ///< Once the status is collected, `id` may name another process.
    std::optional<int> status;

    bool has_ended() {
        const std::lock_guard lock(mutex);
        if (status) return true;
        int raw = 0;
        const pid_t ended = waitpid(id, &raw, WNOHANG);
        if (ended < 0) status = -1;  // Our host ignores SIGCHLD, or collects all children itself.
        if (ended > 0) status = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
        return status.has_value();
    }

    void await_end() {
        for (siginfo_t ignored; !has_ended();) waitid(P_PID, id, &ignored, WEXITED | WNOWAIT);
    }
};

ChildProcess::ChildProcess(const std::vector<std::string>& command) : state_(std::make_unique<State>()) {
    std::array ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    const Descriptor childs_end(ends[0]);
    state_->in.emplace(ends[1]);

    std::vector<std::string> words = command;
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, childs_end.id(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, state_->out.id(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, state_->err.id(), STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    const int cause = posix_spawnp(&state_->id, arguments[0], &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (cause != 0) {
        throw Error(Fault::failed,
                    fmt::format("cannot start {}: {}", words[0], std::generic_category().message(cause)));
    }
    const std::lock_guard lock(children_mutex);
    live_children().insert(this);
}

ChildProcess::~ChildProcess() {
    kill();
    state_->await_end();
    const std::lock_guard lock(children_mutex);
    live_children().erase(this);
}

bool ChildProcess::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(state_->in->id(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) bytes.remove_prefix(sent);
    }
    return true;
}

ChildProcess::Result ChildProcess::wait() {
    shutdown(state_->in->id(), SHUT_WR);
    state_->await_end();
    return {state_->status.value_or(-1), state_->out.contents(), state_->err.contents()};
}

std::optional<ChildProcess::Result> ChildProcess::wait_for(std::chrono::milliseconds limit) {
    shutdown(state_->in->id(), SHUT_WR);
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (!state_->has_ended()) {
        if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return wait();
}

ChildProcess::Result ChildProcess::output_so_far() const {
    return {-1, state_->out.contents(), state_->err.contents()};
}

std::int64_t ChildProcess::id() const {
    return state_->id;
}

void ChildProcess::kill() {
    const std::lock_guard lock(state_->mutex);
    if (!state_->status) ::kill(-state_->id, SIGKILL);
}

void kill_child_processes() {
    const std::lock_guard lock(children_mutex);
    for (ChildProcess* child : live_children()) child->kill();
}

}  // namespace clgl
