// The options and error handling that all the programs share.
#pragma once

#include <functional>
#include <string_view>

#include "options.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace clgl {

void add_demo_options(CLI::App& app, DemoOptions& options);
/// --platform and --device.
void add_device_options(CLI::App& app, std::string& platform, std::string& device);
/// --gl.
void add_window_system_option(CLI::App& app, std::optional<WindowSystem>& system);

/// "auto" and the strategies' names.
std::vector<std::string> strategy_choices();

/// "WxH". Throws Fault::bad_input.
Size parse_size(std::string_view text);

/// Parses, runs `action`, and turns any failure into one message and its exit status.
int run_command_line(CLI::App& app, int argc, char** argv, const std::function<int()>& action);

/// The whole of a program that opens the demo on one strategy.
int demo_main(int argc, char** argv, const char* strategy);

}  // namespace clgl
