#include "cl_program.hpp"

#include <fmt/core.h>

#include <iomanip>
#include <sstream>

#include "cl_errors.hpp"

namespace clgl {
namespace {

constexpr std::string_view unnamed_source = "<kernel>";

/// "FILE:LINE" for a line of the source, counted from 1.
std::string place_of_line(const std::string& source, int counted) {
    std::string file(unnamed_source);
    int number = 1;
    std::istringstream lines(source);
    for (std::string line; --counted > 0 && std::getline(lines, line);) {
        ++number;
        std::string word;
        if (line.starts_with("#line ")) std::istringstream(line) >> word >> number >> std::quoted(file);
    }
    return fmt::format("{}:{}", file, number);
}

cl::Program build_once(const cl::Context& context, const cl::Device& device, const std::string& source,
                       const std::string& options) {
    cl::Program program(context, source);
    const cl_int result = clBuildProgram(program(), 1, &device(), options.c_str(), nullptr, nullptr);
    if (result == CL_BUILD_PROGRAM_FAILURE) {
        const std::string log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device);
        throw Error(Fault::bad_input, follow_line_directives(log, source), result);
    }
    if (result == CL_INVALID_BUILD_OPTIONS)
        throw Error(Fault::bad_input, fmt::format("the compiler refuses the options '{}'", options), result);
    check_cl("clBuildProgram", result);
    return program;
}

}  // namespace

cl::Program build_program(const cl::Context& context, const cl::Device& device, const std::string& source,
                          const std::string& options) {
    cl::Program program = build_once(context, device, source, options);
    if (program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device).find("warning") == std::string::npos)
        return program;
    // PoCL's cache ignores comments and #line, so its log may name the places of another file, or of this one
    // before an edit. It does not ignore the options.
    return build_once(context, device, source,
                      fmt::format("{} -DCLGL_SOURCE={}", options, std::hash<std::string>()(source)));
}

std::string follow_line_directives(const std::string& log, const std::string& source) {
    std::string mended;
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t name = line.find(unnamed_source);
        const std::size_t digits = name + unnamed_source.size() + 1;
        if (name != std::string::npos && digits < line.size() && std::isdigit(line[digits] & 0xFF) != 0) {
            std::size_t length = 0;
            const std::string place = place_of_line(source, std::stoi(line.substr(digits, 9), &length));
            line.replace(name, digits + length - name, place);
        }
        mended += line + '\n';
    }
    return mended;
}

}  // namespace clgl
