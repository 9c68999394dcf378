#include "vector_code.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "embedded/support.ll.hpp"
#include "linking.hpp"

namespace clgl::vectoriser {
namespace {

void define_wide_functions(ir::Module& module, const ir::Module& builtins) {
    for (const auto& [name, wide] : builtins.functions) {
        if (!name.starts_with(wide_prefix) || !module.functions.contains(name)) continue;
        for (const std::string& needed : builtins.reached_from(name)) {
            const ir::Function& function = builtins.functions.at(needed);
            ir::Function& copy = module.functions[needed] =
                function.body.empty() ? function : inlined(function);
            if (needed.starts_with("clgl_rare_"))
                copy.attributes = " noinline cold nounwind readnone willreturn";
        }
    }
}

/// Adds the functions of support.ll whose names start with `start`, with its words in capitals filled in.
void add_support(ir::Module& module, std::string_view start,
                 std::initializer_list<std::pair<std::string_view, std::string_view>> words) {
    std::string text(embedded::support_ll);
    for (const auto& [word, meaning] : words) text = ir::replaced(text, word, meaning);
    const ir::Module support(text);
    for (const auto& [name, function] : support.functions) {
        if (!name.starts_with(start)) continue;
        for (const std::string& needed : support.reached_from(name))
            module.functions[needed] = support.functions.at(needed);
    }
}

/// The arguments of a call, with their types.
std::string_view arguments_of(std::string_view call) {
    const std::size_t first = call.find('(', call.find('@')) + 1;
    return call.substr(first, call.rfind(')') - first);
}

/// LLVM calls a variant twice for two vectors. One test for rare arguments then serves both, which halves
/// the branches, and lets the processor overlap the work that leads up to them.
void pair_rare_tests(ir::Module& module, ir::Lines& body) {
    for (std::size_t i = 0; i + 1 < body.size(); ++i) {
        const std::string name(ir::callee(body[i]));
        const std::string first(ir::defined_value(body[i]));
        if (!name.starts_with(wide_prefix) || !arguments_of(body[i]).starts_with("<8 x i32>") ||
            ir::callee(body[i + 1]) != name || ir::contains(body[i + 1], first)) {
            continue;
        }
        std::string a;
        std::string b;
        for (std::size_t n = ir::split_list(arguments_of(body[i])).size(); n > 2; --n) {
            a += fmt::format(", <8 x float> %a{}", n);
            b += fmt::format(", <8 x float> %b{}", n);
        }
        if (!module.functions.contains("clgl.pair." + name))
            add_support(module, "clgl.pair.", {{"VARIANT", name}, {", REST_A", a}, {", REST_B", b}});
        const std::string both = fmt::format("%v.pair{}", i);
        body[i] = fmt::format(
            "  {0} = call [2 x <8 x float>] @clgl.pair.{1}({2}, {3})\n  {4} = extractvalue [2 x <8 x float>] "
            "{0}, 0",
            both, name, arguments_of(body[i]), arguments_of(body[i + 1]), first);
        body[i + 1] =
            fmt::format("  {} = extractvalue [2 x <8 x float>] {}, 1", ir::defined_value(body[i + 1]), both);
    }
}

/// Instructions without their "%name = ", by that name.
using Definitions = std::map<std::string, std::string, std::less<>>;

std::string_view value_in(std::string_view operand) {
    return operand.substr(operand.rfind(' ') + 1);
}

/// Lines that make the scalar `name`: what the vector `addresses` would be if its one vector index were `at`.
/// Sets `index` to that. Empty if the addresses are of another form.
std::string address_at(const Definitions& definitions, std::string_view addresses, int at,
                       const std::string& name, std::string& index) {
    const auto found = definitions.find(addresses);
    if (found == definitions.end() || !found->second.starts_with("getelementptr ")) return {};
    const std::string step = ir::replaced(found->second, "inbounds ", "");
    std::string lines;
    std::string operands;
    int vectors = 0;
    for (const std::string_view operand : ir::split_list(step)) {
        operands += operands.empty() ? "" : ", ";
        if (operand.starts_with("<8 x ptr")) {
            lines = address_at(definitions, value_in(operand), at, name + ".in", index);
            if (lines.empty()) return {};
            operands += fmt::format("{} {}.in", ir::between(operand, " x ", ">"), name);
        } else if (operand.starts_with("<8 x i64> %")) {
            index = value_in(operand);
            operands += fmt::format("i64 {}", at);
        } else if (operand.starts_with('<')) {
            return {};
        } else {
            operands += operand;
        }
        vectors += operand.starts_with('<') ? 1 : 0;
    }
    return vectors == 1 ? fmt::format("{}  {} = {}\n", lines, name, operands) : "";
}

/// Sends a gather or a scatter of the form `base[index]` to support.ll.
void replace_access(ir::Module& module, std::string& line, const Definitions& definitions,
                    const std::string& name) {
    const std::string_view verb = ir::between(ir::callee(line), "llvm.masked.", ".");
    const std::string_view suffix = ir::between(ir::callee(line), ".v8", ".");
    if ((verb != "gather" && verb != "scatter") || (suffix != "f32" && suffix != "i32")) return;
    const auto arguments = ir::split_list(arguments_of(line));
    const std::size_t addresses = verb == "gather" ? 0 : 1;
    const std::string_view pointer = ir::between(arguments[addresses], " x ", ">");

    std::string index;
    std::string lines;
    for (const int at : {0, 1})
        lines += address_at(definitions, value_in(arguments[addresses]), at, fmt::format("{}.{}", name, at),
                            index);
    if (lines.empty()) return;
    std::string_view widen = "bitcast";
    std::string_view index_type = "i64";
    if (const auto found = definitions.find(index);
        found != definitions.end() && found->second.substr(1).starts_with("ext <8 x i32> %")) {
        widen = std::string_view(found->second).substr(0, 4);
        index_type = "i32";
        index = ir::between(found->second, "> ", " to ");
    }

    const std::string_view space = ir::callee(line).substr(ir::callee(line).size() - 1);
    const std::string kind = fmt::format("{}.{}.{}", suffix, space, widen);
    const std::string helper = fmt::format("clgl.{}.{}", verb, kind);
    if (!module.functions.contains(helper)) {
        add_support(module, helper,
                    {{"KIND", kind},
                     {"ELEMENT", suffix == "f32" ? "float" : "i32"},
                     {"SUFFIX", suffix},
                     {"POINTER", pointer},
                     {"SPACE", space},
                     {"INDEX", index_type},
                     {"WIDEN", widen}});
    }
    for (const int at : {0, 1})
        lines += fmt::format("  {0}.number{1} = ptrtoint {2} {0}.{1} to i64\n", name, at, pointer);
    lines += fmt::format("  {0}.stride = sub i64 {0}.number1, {0}.number0\n", name);
    line = fmt::format("{0}{1}@{2}({3} {4}.0, <8 x {5}> {6}, i64 {4}.stride, {7}, {8}{9})", lines,
                       line.substr(0, line.find('@')), helper, pointer, name, index_type, index,
                       arguments[addresses], arguments[addresses + 2],
                       verb == "gather" ? "" : fmt::format(", {}", arguments[0]));
}

void replace_accesses(ir::Module& module, ir::Lines& body) {
    Definitions definitions;
    for (const std::string& line : body)
        definitions.emplace(ir::defined_value(line), ir::between(line, " = ", "\n"));
    for (std::size_t i = 0; i < body.size(); ++i)
        replace_access(module, body[i], definitions, fmt::format("%v.access{}", i));
}

}  // namespace

void link_vector_code(ir::Module& module, const std::string& kernel, const ir::Module& builtins) {
    define_wide_functions(module, builtins);
    add_support(module, "clgl_any_lane", {});
    ir::Lines& body = module.functions.at(kernel).body;
    pair_rare_tests(module, body);
    replace_accesses(module, body);
}

}  // namespace clgl::vectoriser
