#include "survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clgl/error.hpp>
#include <optional>

namespace clgl::vectoriser {
namespace {

/// LLVM writes a byte that is not plain ASCII as \XX.
std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\\' || text[++i] == '\\') {
            plain += text[i];
        } else {
            plain += static_cast<char>(std::stoi(std::string(text.substr(i++, 2)), nullptr, 16));
        }
    }
    return plain;
}

/// "FILE:LINE:COLUMN" of an instruction.
std::string place_of(const ir::Module& module, std::string_view line) {
    const auto field = [](std::string_view node, std::string_view name) {
        const std::string_view value = ir::between(node, name, ",");
        return value.substr(0, value.find(')'));
    };
    const std::string_view location = module.global(field(line, "!dbg "));
    const std::string_view file = module.global(field(module.global(field(location, "scope: ")), "file: "));
    return fmt::format("{}:{}:{}", unescaped(ir::between(file, "filename: \"", "\"")),
                       field(location, "line: "), field(location, "column: "));
}

/// Whether optimising usually removes the instruction: unoptimised, every variable is in memory.
bool is_bookkeeping(std::string_view line) {
    constexpr std::array marks{" = load ", "  store ", " = alloca ", "@llvm.lifetime.",
                               "element ", "shuffle",  "  br "};
    return !line.starts_with(' ') ||
           std::ranges::any_of(marks, [&](auto mark) { return ir::contains(line, mark); });
}

/// A function's entry in `known` is empty while its calls are being followed.
Footprint measure(const ir::Module& module, std::string_view name,
                  std::map<std::string_view, std::optional<Footprint>>& known) {
    known[name] = std::nullopt;
    Footprint total;
    double own_bytes = 0;
    for (const std::string& line : module.functions.find(name)->second.body) {
        if (!is_bookkeeping(line)) ++total.instructions;
        const std::string_view type = ir::allocated_type(line);
        if (type.starts_with('[') || type.starts_with('%')) own_bytes += module.bytes_of(type);

        const std::string_view called = ir::callee(line);
        if (!module.functions.contains(called)) continue;
        const auto found = known.find(called);
        if (found != known.end() && !found->second) {
            throw Error(
                Fault::bad_input,
                fmt::format("{}: error: recursive call of '{}': OpenCL C allows no recursion, so use a loop",
                            place_of(module, line), unescaped(ir::source_name(called))));
        }
        const Footprint inner = found != known.end() ? found->second.value() : measure(module, called, known);
        total.instructions += inner.instructions;
        total.private_bytes += inner.private_bytes;
        total.stack_bytes = std::max(total.stack_bytes, inner.stack_bytes);
    }
    total.private_bytes += own_bytes;
    total.stack_bytes += own_bytes;
    known[name] = total;
    return total;
}

/// Whether a function of the driver's does the same whichever work-item calls it, and in whatever order.
bool ignores_work_items(const ir::Module& module, std::string_view symbol) {
    const std::string_view name = ir::source_name(symbol);
    const auto starts_with_any = [&](std::initializer_list<std::string_view> starts) {
        return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
    };
    if (starts_with_any({"llvm.", "get_global_id", "get_global_size", "get_image_", "read_image",
                         "write_image", "__translate_sampler", "vload", "vstore", "fract", "frexp",
                         "lgamma_r", "modf", "remquo", "sincos"})) {
        return true;
    }
    const std::string group =
        "attributes #" + std::string(ir::between(module.functions.find(symbol)->second.attributes, "#", " "));
    return symbol != name && ir::contains(module.global(group), "readnone") && !name.starts_with("get_") &&
           !ir::contains(name, "_group");
}

}  // namespace

Footprint footprint(const ir::Module& module, std::string_view kernel) {
    std::map<std::string_view, std::optional<Footprint>> known;
    return measure(module, kernel, known);
}

std::string reason_to_leave(const ir::Module& module, std::string_view kernel) {
    const ir::Function& entry = module.functions.find(kernel)->second;
    if (ir::contains(entry.attributes, "!reqd_work_group_size")) return "it requires a work-group size";
    for (const std::string& name : module.reached_from(kernel)) {
        for (const std::string& line : module.functions.at(name).body) {
            const auto called = module.functions.find(ir::callee(line));
            std::string use;
            if (called != module.functions.end() && called->second.body.empty() &&
                !ignores_work_items(module, called->first)) {
                use = fmt::format("calls {}()", ir::source_name(called->first));
            } else if (ir::contains(line, " volatile ") || ir::contains(line, " atomic")) {
                use = "uses volatile or atomic memory";
            } else if (ir::contains(line, " asm ") ||
                       (ir::contains(line, " call ") && called == module.functions.end())) {
                use = "calls assembly or a block";
            } else if (ir::contains(line, "addrspace(3)")) {
                use = "uses local memory";
            }
            if (!use.empty())
                return ir::contains(line, "!dbg") ? place_of(module, line) + " " + use : "it " + use;
        }
    }
    // The program's other kernels are built apart, and would see a variable of their own.
    const auto is_variable = [](const std::string& line) {
        return ir::contains(line, " addrspace(1) global ");
    };
    return std::ranges::any_of(module.globals, is_variable) ? "the program has a global variable" : "";
}

}  // namespace clgl::vectoriser
