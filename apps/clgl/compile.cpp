// clgl compile: an offline compiler, through the driver of the chosen device.
#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <memory>
#include <optional>
#include <sstream>

#include "cl_errors.hpp"
#include "commands.hpp"
#include "compile_program.hpp"
#include "console.hpp"
#include "input_file.hpp"
#include "os/signals.hpp"
#include "results.hpp"

namespace clgl {
namespace {

struct CompileOptions {
    std::vector<std::string> files;
    std::string platform;
    std::string device;
    std::vector<std::string> build_options;
    std::vector<std::string> macros;
    std::vector<std::filesystem::path> folders;
    std::optional<std::string> link_options;
    bool compile_only = false;
    std::filesystem::path output;
};

std::string driver_options(const CompileOptions& options) {
    std::vector<std::string> words = options.build_options;
    for (const std::string& macro : options.macros) words.push_back("-D " + macro);
    for (const std::filesystem::path& folder : options.folders) {
        // For the includes within headers. Not every driver understands quotes.
        const std::string path = std::filesystem::absolute(folder).string();
        words.push_back(path.find(' ') == path.npos ? "-I " + path : "-I \"" + path + '"');
    }
    return fmt::format("{}", fmt::join(words, " "));
}

/// Those of -I, whether it was given to us or in --options.
std::vector<std::filesystem::path> header_folders(const CompileOptions& options) {
    std::vector<std::filesystem::path> folders = options.folders;
    std::istringstream words(fmt::format("{}", fmt::join(options.build_options, " ")));
    for (std::string word; words >> std::quoted(word);) {
        if (word.starts_with("-I") && (!word.erase(0, 2).empty() || words >> std::quoted(word)))
            folders.emplace_back(word);
    }
    return folders;
}

cl::Program make_program(const DeviceEntry& device, const std::vector<CompilerInput>& inputs,
                         const CompileOptions& options) {
    const OfflineCompiler compiler(device, driver_options(options));
    // Drivers trust their binaries, and fall over a damaged one.
    if (std::ranges::count(inputs, CompilerInput::Kind::device_binary, &CompilerInput::kind) > 0) {
        exit_on_crash("clgl: the driver crashed on the binary, which is probably truncated or damaged\n",
                      static_cast<int>(Fault::bad_input));
    }
    if (options.compile_only) return compiler.compile(inputs.front());
    if (inputs.size() == 1 && !options.link_options) return compiler.build(inputs.front());
    std::vector<cl::Program> objects;
    objects.reserve(inputs.size());
    for (const CompilerInput& input : inputs) objects.push_back(compiler.compile(input));
    return compiler.link(objects, options.link_options.value_or(""));
}

void print_kernel_table(cl::Program& program, const cl::Device& device) {
    std::vector<cl::Kernel> kernels;
    if (program.getInfo<CL_PROGRAM_NUM_KERNELS>() > 0) program.createKernels(&kernels);
    if (kernels.empty()) return print_out("no kernels\n");

    const auto name = [](const cl::Kernel& kernel) { return kernel.getInfo<CL_KERNEL_FUNCTION_NAME>(); };
    std::ranges::sort(kernels, {}, name);
    std::size_t width = 6;
    for (const cl::Kernel& kernel : kernels) width = std::max(width, name(kernel).size());
    constexpr std::string_view row = "{:<{}}  {:>9}  {:>14}  {:>8}  {:>10}  {:>11}  {:>13}\n";
    print_out(row, "kernel", width, "arguments", "max work-group", "multiple", "required", "local bytes",
              "private bytes");
    for (const cl::Kernel& kernel : kernels) {
        const auto required = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device);
        print_out(row, name(kernel), width, kernel.getInfo<CL_KERNEL_NUM_ARGS>(),
                  kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device),
                  kernel.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(device),
                  required[0] == 0 ? "-" : fmt::format("{}", fmt::join(required, "x")),
                  kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device),
                  kernel.getWorkGroupInfo<CL_KERNEL_PRIVATE_MEM_SIZE>(device));
    }
}

void save_binary(const cl::Program& program, const std::filesystem::path& file) {
    const std::vector<unsigned char> binary = program.getInfo<CL_PROGRAM_BINARIES>().at(0);
    if (binary.empty()) throw Error(Fault::unsupported, "this driver gives no binary for the program");
    if (save_result(file, [&] { return std::string(binary.begin(), binary.end()); }))
        put_err(fmt::format("wrote {} ({} bytes)\n", file.string(), binary.size()));
}

int compile_files(const CompileOptions& options) {
    if (options.compile_only && options.files.size() > 1)
        throw Error(Fault::bad_input, "--compile-only takes one file; without it, several files are linked");
    std::vector<CompilerInput> inputs;
    for (const std::string& file : options.files) {
        inputs.push_back(read_compiler_input(file, options.folders));
        for (const auto& source : source_files(file, header_folders(options), driver_options(options)))
            note_input(source);
    }
    declare_files({}, {{"-o", options.output, ".bin"}});

    const DeviceEntry device = select_devices(options.platform, options.device).front();
    cl::Program program = make_program(device, inputs, options);
    if (!options.output.empty()) save_binary(program, options.output);
    const bool linked = !options.compile_only &&
                        options.link_options.value_or("").find("-create-library") == std::string::npos;
    print_out("{} for {} ({})\n", linked ? "built" : "compiled", device.name, device.platform_name);
    if (linked) print_kernel_table(program, device.device);
    return 0;
}

}  // namespace

Action define_compile(CLI::App& command) {
    const auto options = std::make_shared<CompileOptions>();
    command
        .add_option("FILE", options->files,
                    "OpenCL C, a shade file, SPIR-V or a device binary; several are linked")
        ->required()
        ->type_name("");
    command.add_option("--platform", options->platform, "By default, one with a GPU")
        ->type_name("INDEX|NAME");
    command.add_option("--device", options->device, "Also cpu, gpu or accelerator")->type_name("INDEX|NAME");
    // Each of these may be repeated, and takes one word so that a file name can follow.
    command.add_option("-D", options->macros, "Define a macro")
        ->type_name("NAME[=VALUE]")
        ->allow_extra_args(false);
    command.add_option("-I", options->folders, "Look for headers here too")
        ->check(CLI::ExistingDirectory)
        ->allow_extra_args(false);
    command
        .add_option("--options", options->build_options, "Build options, passed to the driver as they are")
        ->allow_extra_args(false);
    auto* link_options =
        command.add_option("--link-options", options->link_options, "Options for the linker");
    command.add_flag("-c,--compile-only", options->compile_only, "Do not link")->excludes(link_options);
    command.add_option("-o,--output", options->output, "Save the device binary")->type_name("FILE");
    command.footer(
        "Examples:\n"
        "  clgl compile blur.cl -D RADIUS=4 --options=-cl-fast-relaxed-math -o blur.bin\n"
        "  clgl compile -c noise.cl -o noise.o && clgl compile clouds.cl noise.o");
    return [options] { return compile_files(*options); };
}

}  // namespace clgl
