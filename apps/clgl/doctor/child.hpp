// Runs probes in child processes, so that a driver that crashes, exits or hangs is only a finding.
#pragma once

#include <cstdio>
#include <functional>

#include "doctor.hpp"
#include "findings.hpp"

namespace clgl::doctor {

/// A probe's line to its parent. What it has sent survives its death.
class Channel {
public:
    explicit Channel(std::FILE* file) : file_(file) {}

    /// Says what comes next, in words that can follow "crashed while". It also restarts the time limit.
    void step(const std::string& doing) const { send("step", doing); }
    /// Sets one of Outcome::facts.
    void send(const std::string& key, const Json& value) const;

private:
    std::FILE* file_;
};

struct Outcome {
    Json facts = Json::object();
    Failure failure;
};

/// An empty value unsets the variable.
using Environment = std::map<std::string, std::string>;

/// What a child can be asked to do, with the argument that it takes and the facts that it sends.
enum class Job {
    loader,      ///< "name".
    layer,       ///< Of a library. It fails unless that loads and is a layer.
    driver,      ///< Of a library, which must be the loader's only driver: "path" and "platforms".
    gl,          ///< Of a window system: "gl", a GlSystem.
    level_zero,  ///< "drivers", as in LevelZero.
    automatic,   ///< With all drivers loaded: "platforms", then "choice".
    strategies,  ///< Of a Trial: "drives_gl", "defects", and a StrategyResult under each strategy's name.
};

struct Probe {
    Environment environment;
    Job job;
    Json argument;
    /// Runs in the parent afterwards, in the order of the probes.
    std::function<void(const Outcome&)> collect;
};

/// Runs them side by side, each as `clgl doctor --probe`.
void run_probes(const std::vector<Probe>& probes, const Options& options);

/// What `work` throws, OpenCL's errors included.
Failure attempt(const std::function<void()>& work);

}  // namespace clgl::doctor
