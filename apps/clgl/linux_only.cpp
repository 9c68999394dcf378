// Stands in for check.cpp and exec.cpp on other systems.
#include <clgl/error.hpp>

#include "commands.hpp"

namespace clgl {
namespace {

Action refuse_command(CLI::App& command, const std::string& why) {
    command.description(command.get_description() + " (Linux only)")->allow_extras();
    command.add_option("IGNORED")->expected(0, -1)->allow_extra_args();
    return [message = "`clgl " + command.get_name() + "` runs only on Linux. " + why]() -> int {
        throw Error(Fault::unsupported, message);
    };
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
