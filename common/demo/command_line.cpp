#include "command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>

#include "cl_errors.hpp"
#include "console.hpp"
#include "demo.hpp"
#include "os/streams.hpp"
#include "picture_file.hpp"
#include "results.hpp"
#include "scene.hpp"

namespace clgl {
namespace {

std::string help_footer(const std::string& program) {
    std::string text = "Scenes, and what --set changes in them:\n";
    for (const SceneInfo* scene : all_scenes()) {
        text += fmt::format("  {:<13}{}\n", scene->name, scene->summary);
        for (const Parameter& parameter : scene->parameters) {
            text += fmt::format("{:15}{}={}: {} ({})\n", "", parameter.name, parameter.describe_values(),
                                parameter.help, parameter.initial);
        }
    }
    return text + fmt::format(R"(
Keys: Tab strategy, 1-9 scene, Space pause, S screenshot, V vsync, H overlay, F full screen, Esc quit

Examples:
  {0} --scene julia --set iterations=200
  {0} --kernel mine.cl --image photo.jpg
  {0} --headless --frames 600 --size 1920x1080 --report timings.json
  {0} --headless --scene gradient --frames 3 --screenshot frame2.png
  {0} --headless --scene nbody --frames 300 --record clip.mp4

Exit status: 0 success, 1 a failed run or a mismatch, 2 bad input, 3 not possible on this machine)",
                              program);
}

int complain(std::string_view message, Fault fault) {
    say("{}", message);
    return static_cast<int>(fault);
}

std::string check_number(std::string& word) {
    // CLI11 would read 010 as octal, and NaN passes its range checks.
    while (word.size() > 1 && word[0] == '0' && word[1] >= '0' && word[1] <= '9') word.erase(0, 1);
    char* end = nullptr;
    const bool is_finite = std::isfinite(std::strtod(word.c_str(), &end));
    return is_finite && !word.empty() && *end == '\0' ? "" : fmt::format("'{}' is not a finite number", word);
}

/// An empty name, as from an unset shell variable, would look as if the option had been left out.
std::string check_file_name(std::string& word) {
    return word.empty() ? "the file name is empty" : "";
}

/// Gives each option, in every subcommand, the check that goes with its type.
void add_type_checks(CLI::App& app) {
    for (CLI::Option* option : app.get_options()) {
        if (option->get_expected_min() == 0) continue;
        const std::string described = option->get_type_name();
        const std::string type = described.substr(0, described.find_first_of(":."));
        if (type == "FILE") option->transform(CLI::Validator(check_file_name, ""));
        if (type == "INT" || type == "UINT" || type == "FLOAT" || type == "N" || type == "SECONDS")
            option->transform(CLI::Validator(check_number, ""));
    }
    for (CLI::App* command : app.get_subcommands({})) add_type_checks(*command);
}

}  // namespace

std::vector<std::string> strategy_choices() {
    std::vector<std::string> choices = strategy_names();
    choices.insert(choices.begin(), "auto");
    return choices;
}

Size parse_size(std::string_view text) {
    const auto side = [](std::string_view digits) {
        int value = 0;
        const char* end = digits.data() + digits.size();
        return std::from_chars(digits.data(), end, value).ptr == end ? value : 0;
    };
    const std::size_t cross = text.find_first_of("xX");
    const Size size = cross == std::string_view::npos
                          ? Size{}
                          : Size{side(text.substr(0, cross)), side(text.substr(cross + 1))};
    if (size.empty()) {
        throw Error(
            Fault::bad_input,
            fmt::format("'{}' is not a size; give WIDTHxHEIGHT, each at least 1, such as 1280x720", text));
    }
    return size;
}

void add_device_options(CLI::App& app, std::string& platform, std::string& device) {
    app.add_option("--platform", platform, "OpenCL platform: its index, or any part of its name")
        ->type_name("INDEX|NAME");
    app.add_option("--device", device, "OpenCL device, likewise, or cpu, gpu or accelerator")
        ->type_name("INDEX|NAME");
}

void add_window_system_option(CLI::App& app, std::optional<WindowSystem>& system) {
    const auto choose = [&system](const std::string& name) {
        system = name == "glx" ? WindowSystem::glx : name == "egl" ? WindowSystem::egl : WindowSystem::wgl;
    };
    app.add_option_function<std::string>("--gl", choose, "Window system; offscreen, glx needs a display")
        ->check(CLI::IsMember({"glx", "egl", "wgl"}));
}

void add_demo_options(CLI::App& app, DemoOptions& options) {
    app.add_option("--strategy", options.session.strategy, "How the pixels reach GL")
        ->check(CLI::IsMember(strategy_choices()))
        ->capture_default_str();
    add_device_options(app, options.session.platform, options.session.device);
    app.add_option("--scene", options.scene, "See below; julia by default")->type_name("NAME");
    app.add_option("--set", options.settings, "A parameter of the scene")->type_name("NAME=VALUE");
    app.add_option("--kernel", options.kernel, "Your own shade() function; saving it reloads it")
        ->type_name("FILE.cl");
    app.add_option("--image", options.image, fmt::format("Your own picture: {}", picture_formats))
        ->type_name("FILE");

    app.add_option_function<std::string>(
           "--size", [&options](const std::string& text) { options.size = parse_size(text); },
           "In pixels; 1280x720, or that of --image, by default")
        ->type_name("WxH");
    app.add_option("--frames", options.frames, "Show frames 0 to N-1, 1/60 s apart, then exit")
        ->check(CLI::Range(1, DemoOptions::most_frames).description(""))
        ->type_name("N");
    app.add_option("--frames-in-flight", options.frames_in_flight, "More are faster, fewer have less latency")
        ->check(CLI::Range(1, 3));
    app.add_flag("--headless", options.headless, "No window or display; 120 frames, or 1 for a screenshot");
    add_window_system_option(app, options.window_system);
    app.add_flag("--fullscreen", options.full_screen, "Start in full screen");
    app.add_flag("--no-overlay", options.no_overlay, "Start with the overlay hidden");
    app.add_flag("--no-vsync", options.no_vsync, "Run as fast as possible");
    app.add_flag("--gl-debug", options.gl_debug, "Use a debug context, and fail on any GL error")
        ->envname("CLGL_GL_DEBUG");

    app.add_option("--screenshot", options.screenshot, "Save the last frame, read from the GL framebuffer")
        ->type_name("FILE.png");
    app.add_option("--record", options.record, "Save every frame: f%04d.png, or through ffmpeg clip.mp4")
        ->type_name("FILE");
    app.add_option("--report", options.report, "Save the timings")->type_name("FILE.json");
    app.add_option("--trace", options.trace, "Save a timeline for Perfetto or Chrome")
        ->type_name("FILE.json");
    app.set_version_flag("--version", "clgl " CLGL_VERSION);
    app.footer(help_footer(app.get_name()));
}

int run_command_line(CLI::App& app, int argc, char** argv, const std::function<int()>& action) {
    guard_standard_streams();
    add_type_checks(app);
    try {
        app.parse(argc, argv);
        return exit_status(naming_cl_errors(action));
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        put_out(text.str());
        return exit_status(0);
    } catch (const CLI::ParseError& error) {
        return complain(fmt::format("{}; --help lists the options", error.what()), Fault::bad_input);
    } catch (const Error& error) {
        return complain(error.what(), error.fault());
    } catch (const std::bad_alloc&) {
        return complain("out of memory; choose a smaller size", Fault::failed);
    } catch (const std::exception& error) {
        return complain(error.what(), Fault::failed);
    }
}

int demo_main(int argc, char** argv, const char* strategy) {
    CLI::App app(fmt::format("The clgl demo, opened on the {} strategy", strategy),
                 std::filesystem::path(argv[0]).stem().string());
    DemoOptions options{.session = {.strategy = strategy}};
    add_demo_options(app, options);
    return run_command_line(app, argc, argv, [&] { return run_demo(options); });
}

}  // namespace clgl
