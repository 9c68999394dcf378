// clgl: the demo, and one subcommand for each tool.
#include <clgl/error.hpp>

#include "command_line.hpp"
#include "commands.hpp"
#include "demo.hpp"

int main(int argc, char** argv) {
    using namespace clgl;
    CLI::App app("OpenCL results on the screen through OpenGL. With no subcommand, it runs the demo.",
                 "clgl");
    DemoOptions options;
    Action chosen = [&options] { return run_demo(options); };
    const auto add = [&](const char* name, const char* summary, Action (*define)(CLI::App&)) {
        CLI::App& command = *app.add_subcommand(name, summary);
        command.callback([&app, &chosen, action = define(command)] {
            // They would be silently ignored.
            if (!app.parse_order().empty()) {
                throw Error(Fault::bad_input, app.parse_order().front()->get_name() +
                                                  " before a subcommand has no effect; put it after");
            }
            chosen = action;
        });
    };
    add("bench", "Time every strategy beside the tutorial loops", define_bench);
    add("check", "Bring-up checks: does this device compute at all?", define_check);
    add("compare", "Measure how two pictures differ", define_compare);
    add("compile", "Compile OpenCL C, and show or save the result", define_compile);
    add("devices", "List the devices, and what each can share", define_devices);
    add("doctor", "Try every strategy, and explain each failure", define_doctor);
    add("exec", "Run any program with the sharing layer", define_exec);
    app.require_subcommand(0, 1);
    add_demo_options(app, options);
    return run_command_line(app, argc, argv, [&chosen] { return chosen(); });
}
