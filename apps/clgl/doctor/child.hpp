// Runs probes in child processes, so that a driver that crashes, exits or hangs is only a finding.
#pragma once

#include <functional>

#include "doctor.hpp"
#include "findings.hpp"

namespace clgl::doctor {

/// A probe's line to its parent. What it has sent survives its death.
class Channel {
public:
    explicit Channel(int file) : file_(file) {}

    /// Says what comes next, in words that can follow "crashed while". It also restarts the time limit.
    void step(const std::string& doing) const { send("step", doing); }
    /// Sets one of Outcome::facts.
    void send(const std::string& key, const Json& value) const;

private:
    int file_;
};

struct Outcome {
    Json facts = Json::object();
    Failure failure;
};

/// An empty value unsets the variable.
using Environment = std::map<std::string, std::string>;

struct Probe {
    Environment environment;
    /// Runs in the child. What it throws becomes the failure.
    std::function<void(const Channel&)> work;
    /// Runs in the parent afterwards, in the order of the probes.
    std::function<void(const Outcome&)> collect;
};

/// Runs them side by side. The caller must have no other thread.
void run_probes(const std::vector<Probe>& probes, const Options& options);

/// What `work` throws, OpenCL's errors included.
Failure attempt(const std::function<void()>& work);

}  // namespace clgl::doctor
