// Divides a kernel into pieces that have no loop, since LLVM vectorises only innermost loops.
#pragma once

#include <span>

#include "ir.hpp"

namespace clgl::vectoriser {

struct Block {
    std::string label;
    ir::Lines lines;  ///< The last is the branch.
};

std::vector<Block> blocks_of(const ir::Lines& body);

/// Whether an instruction would stop the loop vectoriser: it is on vectors, or calls the driver.
bool is_serial(std::string_view line);

/// Blocks without a cycle, which are entered only at the first.
struct Region {
    std::vector<const Block*> blocks;
    bool serial = false;
};

/// The regions of the blocks that the first leads to, in an order in which only loops go back. A new one
/// starts at each loop and after it, and at each costly branch, which can then be skipped. A branch to the
/// first block counts as the end.
std::vector<Region> find_regions(std::span<const Block> blocks);

}  // namespace clgl::vectoriser
