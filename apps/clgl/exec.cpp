// clgl exec: becomes another program, with the sharing layer under it.
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <clgl/error.hpp>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "cl_devices.hpp"
#include "command_line.hpp"
#include "commands.hpp"

namespace clgl {
namespace {

/// Puts `entry` first in a colon-separated variable, keeping what is there.
void prepend_to_variable(const char* name, const std::string& entry) {
    const char* old = std::getenv(name);
    setenv(name, (old != nullptr && *old != '\0' ? entry + ':' + old : entry).c_str(), 1);
}

void put_layer_in_environment() {
    const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib";
    const std::filesystem::path layer = folder / "libclgl_layer.so";
    std::filesystem::path preload = folder / "libclgl_preload.so";
    for (const auto& file : {layer, preload}) {
        if (!exists(file)) throw Error(Fault::unsupported, fmt::format("'{}' is missing", file.string()));
    }
    if (folder.string().find(':') != std::string::npos) {
        throw Error(Fault::unsupported,
                    fmt::format("no loader can find a layer in '{}', because of the colon", folder.string()));
    }
    // First in the list is nearest to the driver, so the user's own layers see the sharing calls.
    prepend_to_variable("OPENCL_LAYERS", layer);
    // For loaders without layers. LD_PRELOAD splits at spaces, which the search path does not.
    if (folder.string().find(' ') != std::string::npos) {
        prepend_to_variable("LD_LIBRARY_PATH", folder);
        preload = preload.filename();
    }
    prepend_to_variable("LD_PRELOAD", preload);
    // A program built with AddressSanitizer would refuse to start behind a preloaded library.
    prepend_to_variable("ASAN_OPTIONS", "verify_asan_link_order=0");
}

struct ExecOptions {
    std::string platform;
    std::string device;
    bool as_gpu = false;
    bool emulate = false;
};

/// Throws if the options select no device. Drivers change the environment and leave files open as they
/// load, which the program must not inherit: so a child asks them, and this process ends as that did.
void check_selection(const ExecOptions& options) {
    const pid_t child = fork();
    if (child < 0) throw Error(Fault::failed, fmt::format("cannot fork: {}", std::strerror(errno)));
    if (child == 0) {
        // This program has the layer too, and must see every device as it is.
        for (const char* name : {"CLGL_LAYER_PLATFORM", "CLGL_LAYER_DEVICE", "CLGL_LAYER_AS_GPU"})
            unsetenv(name);
        select_devices(options.platform, options.device);
        std::_Exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (WIFEXITED(status) && WEXITSTATUS(status) != 0) std::_Exit(WEXITSTATUS(status));
}

void put_options_in_environment(const ExecOptions& options) {
    if (!options.platform.empty() || !options.device.empty()) {
        check_selection(options);
        setenv("CLGL_LAYER_PLATFORM", options.platform.c_str(), 1);
        setenv("CLGL_LAYER_DEVICE", options.device.c_str(), 1);
    }
    if (options.as_gpu) setenv("CLGL_LAYER_AS_GPU", "1", 1);
    if (options.emulate) setenv("CLGL_LAYER_EMULATE", "1", 1);
}

[[noreturn]] int become(std::vector<std::string> words, const ExecOptions& options) {
    if (words.empty()) throw Error(Fault::bad_input, "name a program: clgl exec -- PROGRAM [ARGS...]");
    put_options_in_environment(options);
    put_layer_in_environment();
    std::vector<char*> arguments(words.size() + 1, nullptr);
    std::transform(words.begin(), words.end(), arguments.begin(),
                   [](std::string& word) { return word.data(); });
    execvp(arguments[0], arguments.data());
    throw Error(Fault::bad_input, fmt::format("cannot run '{}': {}", words[0], std::strerror(errno)));
}

}  // namespace

Action define_exec(CLI::App& command) {
    const auto options = std::make_shared<ExecOptions>();
    add_device_options(command, options->platform, options->device);
    command.add_flag("--as-gpu", options->as_gpu,
                     "Show the device as a GPU, for programs that ask for nothing else");
    command.add_flag("--emulate", options->emulate,
                     "Share through the layer even where the driver offers to");
    // A list option would split a word such as [1,2]. One that expects a fixed, vast number leaves words
    // alone.
    const CLI::Option* words =
        command.add_option("PROGRAM", "The program and its arguments, after --")
            ->expected(CLI::detail::expected_max_vector_size, CLI::detail::expected_max_vector_size)
            ->allow_extra_args(false)
            ->take_all()
            ->option_text("[ARGS...]");
    command.positionals_at_end();
    command.footer(
        "With --platform, --device or --as-gpu, the program sees only one device.\n"
        "The exit status is the program's. CLGL_LAYER_LOG=1 shows what the layer decides, and why a call "
        "fails.\n"
        "Example: clgl exec -- ./particles --count 10000");
    return [words, options] { return become(words->results(), *options); };
}

}  // namespace clgl
