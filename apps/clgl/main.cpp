#include <fmt/core.h>

#include <vector>

#include "cl_errors.hpp"
#include "commands.hpp"

int main(int argc, char** argv) {
    using namespace clgl;
    CLI::App app("OpenCL results on the screen through OpenGL", "clgl");
    Action chosen = [] { return 0; };
    [[maybe_unused]] const auto add = [&](const char* name, const char* summary,
                                          Action (*define)(CLI::App&)) {
        CLI::App& command = *app.add_subcommand(name, summary);
        command.callback([&chosen, action = define(command)] { chosen = action; });
    };
    // One line for each subcommand.
    add("check", "Bring-up checks: does this device compute at all?", define_check);
    add("compare", "Measure how two pictures differ", define_compare);
    add("compile", "Compile OpenCL C, and show or save the result", define_compile);

    try {
        app.parse(argc, argv);
        return naming_cl_errors(chosen);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : static_cast<int>(Fault::bad_input);
    } catch (const Error& error) {
        fmt::print(stderr, "clgl: {}\n", error.what());
        return static_cast<int>(error.fault());
    }
}
