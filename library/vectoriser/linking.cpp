#include "linking.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clgl::vectoriser {
namespace {

constexpr std::string_view pure_attributes = " nounwind readnone willreturn speculatable";

/// Removes each `mark` and the number that follows it.
void erase_numbered(std::string& text, std::string_view mark) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;) {
        text.erase(at, text.find_first_not_of("0123456789", at + mark.size()) - at);
    }
}

/// From "spir_func <3 x float>" or "<3 x float> noundef %0", "<3 x float>".
std::string type_in(std::string_view text) {
    std::string type = ir::replaced(text, "spir_func ", "");
    for (const std::string_view word : {"signext", "zeroext", "noundef"}) {
        type = ir::replaced(ir::replaced(type, fmt::format(" {}", word), ""), fmt::format("{} ", word), "");
    }
    return type.substr(0, type.find(" %"));
}

std::string element_of(const std::string& type) {
    return type.starts_with('<') ? std::string(ir::between(type, " x ", ">")) : type;
}

std::string mangled(std::string_view prefix, std::string_view name, std::string_view parameters) {
    return fmt::format("_Z{}{}{}{}", prefix.size() + name.size(), prefix, name, parameters);
}

/// Mangled parameters with each vector made a scalar: "Dv3_fS_PDv3_i" gives "ffPi".
std::string scalar_parameters(std::string_view parameters) {
    std::string scalars;
    char element = 0;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (parameters.substr(i).starts_with("Dv")) {
            i = parameters.find('_', i) + 1;
            if (element == 0) element = parameters[i];
            scalars += parameters[i];
        } else if (parameters.substr(i).starts_with("S_")) {  // The first vector's type again.
            scalars += element;
            ++i;
        } else {
            scalars += parameters[i];
        }
    }
    return scalars;
}

/// A body for the vector built-in `function`, which calls `scalar` on each element.
ir::Lines on_each_element(const ir::Function& function, std::string_view symbol, const ir::Function& scalar) {
    const std::string result = type_in(function.result);
    const std::string element = element_of(result);
    const auto parameters = ir::split_list(function.parameters);
    const auto scalars = ir::split_list(scalar.parameters);
    ir::Lines body{"entry:"};
    std::string so_far = "poison";
    for (int lane = 0; lane < std::stoi(result.substr(1)); ++lane) {
        std::string arguments;
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            const std::string type = type_in(parameters[i]);
            std::string value = fmt::format("%in{}.{}", i, lane);
            if (type.starts_with('<')) {
                body.push_back(fmt::format("  {} = extractelement {} %{}, i32 {}", value, type, i, lane));
            } else if (type.starts_with("ptr")) {
                const std::string_view stored = symbol.ends_with('i') ? "i32" : std::string_view(element);
                body.push_back(
                    fmt::format("  {} = getelementptr {}, {} %{}, i32 {}", value, stored, type, i, lane));
            } else {
                value = fmt::format("%{}", i);
            }
            arguments += fmt::format("{}{} {}", i > 0 ? ", " : "", type_in(scalars[i]), value);
        }
        body.push_back(fmt::format("  %out{} = call spir_func {} @{}({})", lane, element, symbol, arguments));
        body.push_back(fmt::format("  %all{0} = insertelement {1} {2}, {3} %out{0}, i32 {0}", lane, result,
                                   so_far, element));
        so_far = fmt::format("%all{}", lane);
    }
    body.push_back(fmt::format("  ret {} {}", result, so_far));
    return body;
}

/// Adds our form of a built-in that the driver would supply, and returns its name. Empty if we have none.
std::string add_stand_in(ir::Module& module, std::string_view symbol, const ir::Function& declared,
                         const ir::Module& builtins) {
    std::string name(ir::source_name(symbol));
    const std::string_view parameters = symbol.substr(symbol.find(name) + name.size());
    std::string same = mangled("clgl_", name, parameters);
    if (builtins.functions.contains(same)) {
        add_builtin(module, same, builtins);
        return same;
    }
    // normalize() is the one function of vectors, with a scalar form, that does not go element by element.
    if (!declared.result.ends_with('>') || name.ends_with("normalize")) return {};
    if (name.starts_with("convert_")) std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
    for (const std::string_view prefix : {"clgl_each_", "clgl_"}) {
        const auto scalar = builtins.functions.find(mangled(prefix, name, scalar_parameters(parameters)));
        if (scalar == builtins.functions.end()) continue;
        add_builtin(module, scalar->first, builtins);
        module.functions[same] = inlined(declared);
        module.functions[same].body = on_each_element(declared, scalar->first, scalar->second);
        return same;
    }
    return {};
}

}  // namespace

ir::Function inlined(ir::Function function) {
    function.result = "internal " + ir::replaced(function.result, "spir_kernel", "spir_func");
    function.attributes = " alwaysinline nounwind";
    return function;
}

ir::Module without_annotations(ir::Module module) {
    for (auto& [name, function] : module.functions) {
        const std::string_view group =
            module.global(fmt::format("attributes #{}", ir::between(function.attributes, "#", " ")));
        erase_numbered(function.attributes, " #");
        erase_numbered(function.attributes, " !dbg !");
        if (function.body.empty() && ir::contains(group, "readnone")) function.attributes = pure_attributes;
        if (function.result.starts_with("!dbg ")) function.result.erase(0, function.result.find(' ', 5) + 1);
        for (const std::string_view linkage : {"dso_local ", "internal ", "available_externally ", "weak "}) {
            function.result = ir::replaced(function.result, linkage, "");
        }
        for (std::string& line : function.body) {
            for (const std::string_view mark : {" #", ", !dbg !", ", !fpmath !", ", !range !"})
                erase_numbered(line, mark);
        }
    }
    std::erase_if(module.globals, [](const std::string& line) {
        return line.starts_with("attributes ") || line.starts_with("!llvm.") || line.starts_with("@llvm.");
    });
    return module;
}

void add_builtin(ir::Module& module, std::string_view name, const ir::Module& builtins) {
    const auto [entry, is_new] = module.functions.insert(*builtins.functions.find(name));
    if (!is_new) return;
    ir::Function& function = entry->second;
    if (name.starts_with(wide_prefix) || name == "clgl_column") {
        function.body.clear();
        function.attributes = pure_attributes;
    }
    if (!function.body.empty()) function = inlined(function);
    for (const std::string& line : function.body) {
        if (const std::string_view called = ir::callee(line); !called.empty())
            add_builtin(module, called, builtins);
    }
}

ir::Module link_kernel(const ir::Module& program, const std::string& kernel, const ir::Module& builtins) {
    ir::Module module("");
    module.globals = program.globals;
    const ir::Names reached = program.reached_from(kernel);
    std::map<std::string, std::string, std::less<>> renamed{{kernel, "clgl.item"}};
    for (const std::string& name : reached) {
        const ir::Function& function = program.functions.at(name);
        if (!function.body.empty()) continue;
        const std::string stand_in = add_stand_in(module, name, function, builtins);
        if (stand_in.empty()) {
            module.functions[name] = function;
        } else {
            renamed[name] = stand_in;
        }
    }
    for (const std::string& name : reached) {
        ir::Function function = inlined(program.functions.at(name));
        if (function.body.empty()) continue;
        for (std::string& line : function.body) {
            const auto found = renamed.find(ir::callee(line));
            if (found != renamed.end())
                line = ir::replaced(line, '@' + found->first + '(', '@' + found->second + '(');
            line = ir::replaced(line, "call spir_kernel", "call spir_func");
        }
        module.functions[name == kernel ? renamed[name] : name] = std::move(function);
    }
    // Through a call, each work-item gets its own copy of a struct that is passed by value.
    ir::Function& entry = module.functions[kernel] = program.functions.at(kernel);
    entry.body = {"entry:", fmt::format("  call spir_func void @clgl.item({})", entry.parameters),
                  "  ret void"};
    return module;
}

void declare_variants(ir::Module& module, const ir::Module& builtins) {
    for (const auto& [name, function] : builtins.functions) {
        if (name.starts_with(wide_prefix) && module.functions.contains(name) && !name.ends_with("_8"))
            add_builtin(module, name + "_8", builtins);
    }
}

}  // namespace clgl::vectoriser
