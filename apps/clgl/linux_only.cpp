// Stands in for check.cpp and exec.cpp on other systems.
#include <clgl/error.hpp>

#include "commands.hpp"

namespace clgl {
namespace {

/// Before its arguments are read, so that none of them is blamed.
Action refuse_command(CLI::App& command, const std::string& advice) {
    command.description(command.get_description() + " (Linux only)");
    command.preparse_callback([name = command.get_name(), advice](std::size_t) {
        throw Error(Fault::unsupported, "`clgl " + name + "` runs only on Linux. " + advice);
    });
    return {};
}

}  // namespace

std::vector<std::pair<std::string, std::string>> level_zero_devices() {
    return {};
}

Action define_check(CLI::App& command) {
    return refuse_command(command, "`clgl doctor` tries each device here.");
}

Action define_exec(CLI::App& command) {
    return refuse_command(command, "Here, link the program with the sharing layer.");
}

}  // namespace clgl
