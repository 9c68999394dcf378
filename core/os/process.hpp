// Runs another program, without a shell.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgl {

/// `name` itself if it has a folder, or else the first program of that name on PATH.
std::optional<std::filesystem::path> find_program(std::string_view name);

/// The file of the running program.
std::filesystem::path executable_path();

/// A running program that reads what we write, and whose output is kept. A Ctrl-C at the terminal does not
/// reach it. It is killed, with whatever it has started, if it still runs when this is destroyed.
class ChildProcess {
public:
    struct Result {
        int status = 0;  ///< The exit status, 128 plus the signal that ended it, or -1 if unknown.
        std::string out;
        std::string err;
    };

    /// `command` is the program, looked up on PATH, and its arguments, in UTF-8.
    /// Throws Fault::failed if it cannot start.
    explicit ChildProcess(const std::vector<std::string>& command);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Sends bytes to its stdin, waiting while it is behind. False once it has stopped reading.
    bool write(std::string_view bytes);

    /// Closes its stdin and waits for it to end.
    Result wait();
    /// The same, but gives nothing, and leaves it running, if it has not ended within `limit`.
    std::optional<Result> wait_for(std::chrono::milliseconds limit);

    /// What it has printed while it runs. The status is -1.
    [[nodiscard]] Result output_so_far() const;
    /// The system's number for it.
    [[nodiscard]] std::int64_t id() const;

    /// Ends it at once. Another thread may call this during `write` or `wait`.
    void kill();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// For a program that is about to exit without running destructors.
void kill_child_processes();

}  // namespace clgl
