#include "regions.hpp"

#include <algorithm>

#include "linking.hpp"

namespace clgl::vectoriser {
namespace {

/// Skipping a branch of fewer instructions saves less than the test costs.
constexpr int costly_branch = 48;

struct Node {
    const Block* block = nullptr;
    std::vector<Node*> successors;
    std::vector<Node*> predecessors;
    std::size_t rank = 0;  ///< In reverse postorder.
    bool visited = false;
    const Node* loop = nullptr;  ///< The header of the innermost loop around it.
    int depth = 0;               ///< Of loops.
    Node* dominator = nullptr;
    int cost = 0;
    int dominated_cost = 0;
    std::size_t region = 0;
};

int cost_of(const Block& block) {
    int cost = 0;
    for (const std::string& line : block.lines) {
        if (ir::contains(line, ".reg2mem") || line.starts_with("  br ")) continue;
        const bool is_slow = ir::contains(line, " = load ") || ir::contains(line, " = fdiv ") ||
                             ir::contains(line, "@llvm.sqrt") || ir::callee(line).starts_with(wide_prefix);
        cost += is_slow ? 6 : 1;
    }
    return cost;
}

void add_postorder(Node& node, std::vector<Node*>& order) {
    node.visited = true;
    // What is visited first comes last, so the ways out of a loop follow its body.
    std::ranges::stable_sort(node.successors, {}, &Node::depth);
    for (Node* next : node.successors) {
        if (!next->visited) add_postorder(*next, order);
    }
    order.push_back(&node);
}

std::vector<Node*> reverse_postorder(std::vector<Node>& nodes) {
    for (Node& node : nodes) node.visited = false;
    std::vector<Node*> order;
    add_postorder(nodes.front(), order);
    std::ranges::reverse(order);
    for (std::size_t rank = 0; rank < order.size(); ++rank) order[rank]->rank = rank;
    return order;
}

/// Marks the blocks that lead to a branch back to `header`. Outer loops must come first.
void mark_loop(Node& header) {
    std::vector pending = header.predecessors;
    while (!pending.empty()) {
        Node& node = *pending.back();
        pending.pop_back();
        if (node.rank < header.rank || node.loop == &header) continue;
        node.loop = &header;
        ++node.depth;
        if (&node != &header)
            pending.insert(pending.end(), node.predecessors.begin(), node.predecessors.end());
    }
}

void sum_dominated_costs(const std::vector<Node*>& order) {
    for (Node* node : order) {
        for (Node* other : node->predecessors) {
            if (other->rank >= node->rank) continue;
            if (node->dominator == nullptr) node->dominator = other;
            while (other != node->dominator) {
                Node*& later = other->rank > node->dominator->rank ? other : node->dominator;
                later = later->dominator;
            }
        }
    }
    std::for_each(order.rbegin(), order.rend(), [](Node* node) {
        node->dominated_cost += node->cost;
        if (node->dominator != nullptr) node->dominator->dominated_cost += node->dominated_cost;
    });
}

/// The labels that a block may branch to.
std::vector<std::string_view> successors_of(const Block& block) {
    std::vector<std::string_view> labels;
    for (const std::string_view operand : ir::split_list(block.lines.back())) {
        if (ir::contains(operand, "label %")) labels.push_back(ir::between(operand, "label %", ","));
    }
    return labels;
}

}  // namespace

std::vector<Block> blocks_of(const ir::Lines& body) {
    std::vector<Block> blocks;
    for (const std::string& line : body) {
        if (line.starts_with(' ')) {
            blocks.back().lines.push_back(line);
        } else {
            blocks.push_back({std::string(ir::label(line)), {}});
        }
    }
    return blocks;
}

bool is_serial(std::string_view line) {
    if (ir::contains(line, " = phi ")) return false;
    const std::string_view called = ir::callee(line);
    if (called.starts_with("llvm.mem") ||
        (!called.empty() && !called.starts_with("llvm.") && !called.starts_with("clgl_")))
        return true;
    return ir::contains(line, " <") && !ir::contains(line, "getelementptr");
}

std::vector<Region> find_regions(std::span<const Block> blocks) {
    std::vector<Node> nodes(blocks.size());
    std::map<std::string_view, Node*> by_label;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        nodes[i] = {.block = &blocks[i], .cost = cost_of(blocks[i])};
        if (i > 0) by_label[blocks[i].label] = &nodes[i];
    }
    for (Node& node : nodes) {
        for (const std::string_view label : successors_of(*node.block)) {
            if (by_label.contains(label)) node.successors.push_back(by_label[label]);
        }
    }
    std::vector<Node*> order = reverse_postorder(nodes);
    for (Node* node : order) {
        for (Node* next : node->successors) next->predecessors.push_back(node);
    }
    for (Node* node : order) mark_loop(*node);
    order = reverse_postorder(nodes);
    sum_dominated_costs(order);

    std::vector<Region> regions;
    std::vector<const Node*> heads;
    for (Node* node : order) {
        const bool serial = std::ranges::any_of(node->block->lines, is_serial);
        const auto continues = [&](const Node* before) {
            const Node* first = node->predecessors.front();
            if (before->rank >= node->rank || before->region != first->region) return false;
            if (node->cost == 0 && node->dominated_cost < costly_branch) return !serial;
            const bool is_branch = node->predecessors.size() == 1 && before->successors.size() > 1;
            return serial == regions[before->region].serial && node->loop == heads[before->region]->loop &&
                   !(is_branch && node->dominated_cost >= costly_branch);
        };
        if (!regions.empty() && std::ranges::all_of(node->predecessors, continues)) {
            node->region = node->predecessors.front()->region;
        } else {
            node->region = regions.size();
            regions.push_back({.serial = serial});
            heads.push_back(node);
        }
        regions[node->region].blocks.push_back(node->block);
    }
    return regions;
}

}  // namespace clgl::vectoriser
