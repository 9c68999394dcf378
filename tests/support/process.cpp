#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <thread>
#include <utility>

namespace clgl::test {
namespace fs = std::filesystem;

std::string built(const std::string& relative_path) {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / relative_path;
}

bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

Process::Process(const Words& command, const Words& environment) {
    Words words{"env"};
    words.insert(words.end(), environment.begin(), environment.end());
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, (streams_ / "out").c_str(), O_CREAT | O_WRONLY,
                                     0600);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, (streams_ / "err").c_str(), O_CREAT | O_WRONLY,
                                     0600);
    const int failure = posix_spawnp(&id_, "env", &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0) throw std::runtime_error("cannot start " + command.front());
}

Process::~Process() {
    if (id_ == 0) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

Outcome Process::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

Outcome run(const Words& command, const Words& environment) {
    return Process(command, environment).wait();
}

Outcome run_clgl(Words arguments, const Words& environment) {
    arguments.insert(arguments.begin(), built("bin/clgl"));
    return run(arguments, environment);
}

VirtualDisplay::VirtualDisplay()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset"}) {
    // The server prints its display number once it accepts connections.
    if (!eventually([&] { return server_.out().ends_with('\n'); }))
        throw std::runtime_error("Xvfb did not start: " + server_.err());
    name_ = ':' + std::to_string(std::stoi(server_.out()));
}

}  // namespace clgl::test
