// The subcommands of `clgl`, one file each.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

namespace clgl {

/// Does a command's work once its options are parsed, and returns the exit status. It may throw Error.
using Action = std::function<int()>;

// Each declares its options on `command`.
Action define_bench(CLI::App& command);
Action define_check(CLI::App& command);
Action define_compare(CLI::App& command);
Action define_compile(CLI::App& command);
Action define_devices(CLI::App& command);
Action define_doctor(CLI::App& command);
Action define_exec(CLI::App& command);

/// Each one's driver and name, from the back end of `clgl check`.
std::vector<std::pair<std::string, std::string>> level_zero_devices();

}  // namespace clgl
