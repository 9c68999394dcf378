#include <fmt/core.h>

#include <algorithm>

#include "linking.hpp"
#include "regions.hpp"
#include "row_loop.hpp"

namespace clgl::vectoriser {
namespace {

/// Serial instructions that are closer than this share a block.
constexpr std::ptrdiff_t serial_gap = 8;

/// Turns a division of ints by a variable into a call of ours, which can be vectorised.
void replace_division(std::string& line, ir::Module& module, const ir::Module& builtins) {
    for (const std::string_view operation : {"sdiv", "srem", "udiv", "urem"}) {
        const auto operands = ir::split_list(ir::between(line, fmt::format(" = {} i32 ", operation), "\n"));
        if (operands.size() != 2 || !operands[1].starts_with('%')) continue;
        add_builtin(module, fmt::format("clgl_{}", operation), builtins);
        line = fmt::format("  {} = call spir_func i32 @clgl_{}(i32 {}, i32 {})", ir::defined_value(line),
                           operation, operands[0], operands[1]);
    }
}

/// Appends a block, with its serial instructions in blocks of their own. Returns the label of the last.
std::string append_split(ir::Lines& body, const Block& block) {
    std::string label = block.label;
    body.push_back(label + ':');
    bool in_serial = false;
    for (auto line = block.lines.begin(); line != block.lines.end(); ++line) {
        const auto reach = in_serial ? std::min(serial_gap, block.lines.end() - line) : 1;
        if (std::any_of(line, line + reach, is_serial) != in_serial) {
            in_serial = !in_serial;
            label = fmt::format("v.part{}", body.size());
            body.insert(body.end(), {"  br label %" + label, label + ':'});
        }
        body.push_back(*line);
    }
    return label;
}

}  // namespace

void add_column_loop(ir::Module& module, const std::string& kernel, const ir::Module& builtins, int lanes) {
    module.functions["clgl_next_column"] = {"i32", "", " inaccessiblememonly nounwind willreturn", {}};
    ir::Lines& body = module.functions.at(kernel).body;
    std::vector<Block> blocks = blocks_of(body);
    body = {"v.entry:"};
    for (Block& block : blocks) {
        std::erase_if(block.lines, [](const std::string& line) {
            return ir::callee(line).starts_with("llvm.lifetime.") || ir::callee(line) == "llvm.assume";
        });
        for (std::string& line : block.lines) {
            const std::string value(ir::defined_value(line));
            if (const std::string_view type = ir::allocated_type(line); !type.empty()) {
                // Whole elements of the largest alignment keep every lane's copy aligned.
                const int bytes = static_cast<int>(module.bytes_of(type)) / 128 * 128 + 128;
                body.push_back(
                    fmt::format("  {}.lanes = alloca [{} x [{} x i8]], align 128", value, lanes, bytes));
                line = fmt::format("  {0} = getelementptr inbounds [{1} x i8], ptr {0}.lanes, i32 %v.own",
                                   value, bytes);
            } else if (ir::callee(line) == "clgl_column") {
                line = fmt::format("  {} = add i32 %v.column, 0", value);
            } else if (line.starts_with("  ret ") || line.starts_with("  unreachable")) {
                line = "  br label %v.item";
            } else if (ir::contains(line, "div i32 ") || ir::contains(line, "rem i32 ")) {
                replace_division(line, module, builtins);
            }
        }
    }
    body.insert(body.end(), {"  br label %v.item", "v.item:", "  %v.column = call i32 @clgl_next_column()",
                             fmt::format("  %v.own = and i32 %v.column, {}", lanes - 1),
                             "  br label %" + blocks.front().label});

    std::vector<std::pair<std::string, std::string>> moved_ends;
    for (const Block& block : blocks) {
        const std::string last = append_split(body, block);
        if (last != block.label) moved_ends.emplace_back(", %" + block.label + " ]", ", %" + last + " ]");
    }
    for (std::string& line : body) {
        if (!ir::contains(line, " = phi ")) continue;
        for (const auto& [from, to] : moved_ends) line = ir::replaced(line, from, to);
    }
}

}  // namespace clgl::vectoriser
