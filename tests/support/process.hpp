// Runs programs as a user would.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "scratch.hpp"

namespace clgl::test {

using Words = std::vector<std::string>;

/// A file of this build, such as "bin/clgl". Found from the test program, so a moved build still works.
std::string built(const std::string& relative_path);

/// Polls until `holds` is true. False after a minute.
bool eventually(const std::function<bool()>& holds);

struct Outcome {
    int status = 0;  ///< The exit status, or 128 plus the signal.
    std::string out;
    std::string err;
};

/// A program running in the background. It is terminated if still running when this is destroyed.
class Process {
public:
    /// `environment` holds the words of env(1): "NAME=value", or or, before those, "-uNAME" to unset
    /// and "-CFOLDER" to run there.
    explicit Process(const Words& command, const Words& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] pid_t id() const { return id_; }
    /// What it has printed so far.
    [[nodiscard]] std::string out() const { return read_text(streams_ / "out"); }
    [[nodiscard]] std::string err() const { return read_text(streams_ / "err"); }
    Outcome wait();

private:
    ScratchFolder streams_;
    pid_t id_ = 0;
};

Outcome run(const Words& command, const Words& environment = {});
/// Runs this build's `clgl`.
Outcome run_clgl(Words arguments, const Words& environment = {});

/// A private Xvfb server.
class VirtualDisplay {
public:
    VirtualDisplay();
    /// For example ":1".
    [[nodiscard]] const std::string& name() const { return name_; }

private:
    Process server_;
    std::string name_;
};

}  // namespace clgl::test
