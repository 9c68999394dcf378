// What works on this machine, and why the rest does not.
#pragma once

namespace clgl::doctor {

struct Options {
    bool json = false;
    /// For how many seconds a probe may do nothing before it counts as hung.
    double timeout = 3;
    /// How many probes run at once.
    int jobs = 10;
};

/// Prints the report and returns the exit status. It forks, so call it before any use of OpenCL, GL or
/// threads.
int run(const Options& options);

}  // namespace clgl::doctor
