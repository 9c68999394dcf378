// What works on this machine, and why the rest does not.
#pragma once

namespace clgl::doctor {

struct Options {
    bool json = false;
    bool is_probe = false;
    /// For how many seconds a probe may do nothing before it counts as hung.
    double timeout = 3;
    /// How many probes run at once.
    int jobs = 10;
};

/// Prints the report and returns the exit status.
int run(const Options& options);

/// Runs the one probe that the doctor, its parent, sends on stdin. Call it before any use of OpenCL or GL.
int serve_probe();

}  // namespace clgl::doctor
