#include <fmt/core.h>

#include <algorithm>

#include "linking.hpp"
#include "regions.hpp"
#include "row_loop.hpp"

namespace clgl::vectoriser {
namespace {

// Numbers for our metadata, above any of opt's own.
constexpr int lane_accesses = 9'000'000;
constexpr int first_loop = lane_accesses + 1;

constexpr std::string_view next_slot = "%v.next";  ///< The region that a lane waits for.
constexpr std::string_view column_slot = "%v.column.reg2mem";

/// reg2mem keeps each value that crosses blocks in a slot on the stack. Those that also cross regions get an
/// array with an element for each lane, which a region's loop copies from and to. LLVM later makes
/// registers of both.
class LaneLoops {
public:
    LaneLoops(ir::Module& module, const ir::Function& kernel, int lanes)
        : module_(module),
          lanes_(lanes),
          blocks_(blocks_of(kernel.body)),
          regions_(find_regions(std::span(blocks_).subspan(1))) {
        for (const std::string& line : blocks_.front().lines) {
            const std::string_view type = ir::allocated_type(line);
            if (!type.empty() && ir::contains(line, ".reg2mem")) types_[ir::defined_value(line)] = type;
        }
        // What the prologue computes is the same for every lane.
        for (const std::string& line : blocks_.front().lines) types_.erase(slot_of(line));
        types_.erase(column_slot);
        types_[next_slot] = "i32";
        for (const Region& region : regions_) {
            numbers_[region.blocks.front()->label] = static_cast<int>(uses_.size());
            uses_.push_back(slots_used_by(region));
            shared_.insert(uses_.back().inherited.begin(), uses_.back().inherited.end());
        }
        numbers_[regions_.front().blocks.front()->label] = -1;
    }

    ir::Lines write() {
        write_prologue();
        for (int number = 0; number < std::ssize(regions_); ++number) write_region(number);
        add("v.test{}:", regions_.size());
        add("  %v.following = add nuw nsw i32 %v.offset, {}", lanes_);
        add("  %v.done = icmp eq i32 %v.following, {}", span);
        add("  br i1 %v.done, label %v.end, label %v.group\nv.end:\n  ret void");
        return std::move(body_);
    }

private:
    using Slots = std::set<std::string_view>;
    struct Uses {
        Slots inherited;  ///< Read before the region writes them.
        Slots written;
    };

    template <typename... Values>
    void add(fmt::format_string<Values...> format, Values&&... values) {
        body_.push_back(fmt::format(format, std::forward<Values>(values)...));
    }

    /// The address of a load or a store.
    static std::string_view slot_of(std::string_view line) {
        const bool is_access = line.starts_with("  store ") || ir::contains(line, " = load ");
        return is_access ? ir::between(ir::split_list(line)[1], "ptr ", ",") : std::string_view();
    }

    [[nodiscard]] Uses slots_used_by(const Region& region) const {
        Uses uses{{next_slot}, {next_slot}};
        // A definition comes before its uses in this order. So does a store to a phi's slot, but for the
        // phis of the region's first block.
        for (const Block* block : region.blocks) {
            for (const std::string& line : block->lines) {
                const std::string_view slot = slot_of(line);
                if (!types_.contains(slot)) continue;
                if (line.starts_with("  store ")) {
                    uses.written.insert(slot);
                } else if (!uses.written.contains(slot)) {
                    uses.inherited.insert(slot);
                }
            }
        }
        return uses;
    }

    /// A vector of i1 has no form in memory that matches an array's.
    [[nodiscard]] std::string_view element_type(std::string_view slot) const {
        return types_.at(slot) == "i1" ? "i32" : types_.at(slot);
    }

    void write_prologue() {
        const ir::Lines& prologue = blocks_.front().lines;
        add("v.entry:\n  {} = alloca i32", next_slot);
        for (const std::string_view slot : shared_) {
            add("  {}.lanes = alloca [{} x {}], align 128", slot, lanes_, element_type(slot));
        }
        body_.insert(body_.end(), prologue.begin(), prologue.end() - 1);
        add("  %v.id = call spir_func i64 @_Z13get_global_idj(i32 0)");
        add("  %v.id32 = trunc i64 %v.id to i32");
        add("  %v.start = mul nuw nsw i32 %v.id32, {}", span);
        add("  br label %v.group\nv.group:");
        add("  %v.offset = phi i32 [ 0, %v.entry ], [ %v.following, %v.test{} ]", regions_.size());
        add("  %v.first = add nuw nsw i32 %v.start, %v.offset");
        // Nothing is kept from the group before, which spares LLVM from blending new values with old ones.
        for (const std::string_view slot : shared_) {
            if (element_type(slot).find_first_of("<{") != std::string_view::npos) continue;
            for (int lane = 0; lane < lanes_; lane += vector_lanes) {
                add("  {0}.from{1} = getelementptr {2}, ptr {0}.lanes, i32 {1}", slot, lane,
                    element_type(slot));
                add("  store <8 x {2}> {3}, ptr {0}.from{1}, align 8", slot, lane, element_type(slot),
                    slot == next_slot ? "zeroinitializer" : "poison");
            }
        }
        add("  br label %v.enter0");
    }

    /// Branches on whether any lane waits for a region.
    void write_test(int number, std::string_view yes, std::string_view no) {
        const std::string name = fmt::format("%v.any{}", body_.size());
        std::string so_far = "zeroinitializer";
        std::string numbers = fmt::format("i32 {}", number);
        for (int lane = 1; lane < vector_lanes; ++lane) numbers += fmt::format(", i32 {}", number);
        for (int lane = 0; lane < lanes_; lane += vector_lanes) {
            add("  {0}.next{1} = load <8 x i32>, ptr {2}.from{1}, align 8", name, lane, next_slot);
            add("  {0}.waits{1} = icmp eq <8 x i32> {0}.next{1}, <{2}>", name, lane, numbers);
            add("  {0}.upto{1} = or <8 x i1> {0}.waits{1}, {2}", name, lane, so_far);
            so_far = fmt::format("{}.upto{}", name, lane);
        }
        add("  {0}.bits = bitcast <8 x i1> {1} to i8\n  {0} = icmp ne i8 {0}.bits, 0", name, so_far);
        add("  br i1 {}, label %{}, label %{}", name, yes, no);
    }

    void write_region(int n) {
        const Uses& uses = uses_[n];
        Slots copied = uses.inherited;
        std::ranges::copy_if(uses.written, std::inserter(copied, copied.end()),
                             [&](auto slot) { return shared_.contains(slot); });
        const std::string following = fmt::format("v.test{}", n + 1);
        if (n > 0) {
            add("v.test{}:", n);
            write_test(n, fmt::format("v.enter{}", n), following);
        }
        const std::size_t loop_start = body_.size();
        add("v.enter{0}:\n  br label %v.loop{0}\nv.loop{0}:", n);
        add("  %v.lane{0} = phi i32 [ 0, %v.enter{0} ], [ %v.step{0}, %v.latch{0} ]", n);
        add("  %v.column{0} = add nuw nsw i32 %v.first, %v.lane{0}", n);
        if (has_column_slot()) add("  store i32 %v.column{}, ptr {}", n, column_slot);
        for (const std::string_view slot : copied) write_copy_in(slot, n);
        add("  %v.active{0} = icmp eq i32 {1}.in{0}, {0}", n, next_slot);
        add("  br i1 {}, label %{}, label %v.latch{}", n == 0 ? "true" : fmt::format("%v.active{}", n),
            regions_[n].blocks.front()->label, n);

        const std::set<int> targets = write_blocks(n);

        add("v.latch{}:", n);
        for (const std::string_view slot : copied) {
            if (uses.written.contains(slot)) write_copy_out(slot, n);
        }
        for (std::string& line : std::span(body_).subspan(loop_start)) {
            if (!slot_of(line).empty()) line += fmt::format(", !llvm.access.group !{}", lane_accesses);
        }
        add("  %v.step{0} = add nuw nsw i32 %v.lane{0}, 1\n  %v.full{0} = icmp eq i32 %v.step{0}, {1}", n,
            lanes_);
        add("  br i1 %v.full{0}, label %v.after{0}, label %v.loop{0}, !llvm.loop !{1}", n, first_loop + n);
        write_loop_hints(n);

        // Lanes that went back are served first, so that the rest wait for them after the loop.
        add("v.after{}:", n);
        for (const int target : targets) {
            if (target < 0 || target > n) continue;
            const std::string no = fmt::format("v.after{}.{}", n, target);
            write_test(target, fmt::format("v.{}{}", target == n ? "enter" : "test", target), no);
            add("{}:", no);
        }
        add("  br label %{}", following);
    }

    [[nodiscard]] bool has_column_slot() const {
        return std::ranges::any_of(blocks_.front().lines,
                                   [](const auto& line) { return ir::defined_value(line) == column_slot; });
    }

    void write_copy_in(std::string_view slot, int n) {
        const bool is_truth = types_.at(slot) == "i1";
        add("  {0}.at{1} = getelementptr inbounds {2}, ptr {0}.lanes, i32 %v.lane{1}", slot, n,
            element_type(slot));
        add("  {0}.{3}{1} = load {2}, ptr {0}.at{1}", slot, n, element_type(slot), is_truth ? "word" : "in");
        if (is_truth) add("  {0}.in{1} = icmp slt i32 {0}.word{1}, 0", slot, n);
        add("  store {2} {0}.in{1}, ptr {0}", slot, n, types_.at(slot));
    }

    void write_copy_out(std::string_view slot, int n) {
        const bool is_truth = types_.at(slot) == "i1";
        add("  {0}.{3}{1} = load {2}, ptr {0}", slot, n, types_.at(slot), is_truth ? "bit" : "out");
        if (is_truth) add("  {0}.out{1} = sext i1 {0}.bit{1} to i32", slot, n);
        add("  store {2} {0}.out{1}, ptr {0}.at{1}", slot, n, element_type(slot));
    }

    /// The kernel's own code, where a branch to another region only notes its number. Returns those numbers.
    std::set<int> write_blocks(int n) {
        std::set<int> targets;
        for (const Block* block : regions_[n].blocks) {
            add("{}:", block->label);
            for (const std::string& line : std::span(block->lines).first(block->lines.size() - 1)) {
                const std::string_view called = ir::callee(line);
                body_.push_back(called == "clgl_next_column"      ? "  %v.column = add i32 %v.column0, 0"
                                : called.starts_with(wide_prefix) ? with_variant(line, called)
                                                                  : line);
            }
            std::string branch;
            for (const std::string_view operand : ir::split_list(block->lines.back())) {
                if (operand.starts_with('!')) break;
                const std::size_t label = operand.find("label %");
                const auto target = numbers_.find(ir::between(operand, "label %", ","));
                branch += branch.empty() ? "  " : ", ";
                if (target == numbers_.end()) {
                    branch += operand;
                } else {
                    branch +=
                        fmt::format("{}label %v.leave{}.{}", operand.substr(0, label), n, target->second);
                    targets.insert(target->second);
                }
            }
            body_.push_back(branch);
        }
        for (const int target : targets) {
            add("v.leave{}.{}:", n, target);
            add("  store i32 {}, ptr {}", target, next_slot);
            add("  br label %v.latch{}", n);
        }
        return targets;
    }

    [[nodiscard]] std::string with_variant(std::string_view call, std::string_view called) const {
        const std::size_t count = ir::split_list(module_.functions.find(called)->second.parameters).size();
        return fmt::format(R"x({0} "vector-function-abi-variant"="_ZGV_LLVM_N8{1}_{2}({2}_8)")x",
                           call.substr(0, call.rfind(')') + 1), std::string(count, 'v'), called);
    }

    /// Work-items do not depend on each other, so neither do the turns of this loop.
    void write_loop_hints(int n) {
        if (n == 0) module_.globals.push_back(fmt::format("!{} = distinct !{{}}", lane_accesses));
        const std::string hints =
            regions_[n].serial
                ? R"(!{!"llvm.loop.unroll.disable"}, !{!"llvm.loop.isvectorized", i32 1})"
                : fmt::format(
                      R"(!{{!"llvm.loop.vectorize.enable", i1 1}}, !{{!"llvm.loop.vectorize.width", i32 {}}}, )"
                      R"(!{{!"llvm.loop.interleave.count", i32 {}}}, !{{!"llvm.loop.parallel_accesses", !{}}})",
                      vector_lanes, lanes_ / vector_lanes, lane_accesses);
        module_.globals.push_back(fmt::format("!{0} = distinct !{{!{0}, {1}}}", first_loop + n, hints));
    }

    ir::Module& module_;
    int lanes_;
    std::vector<Block> blocks_;  ///< The first is the prologue.
    std::vector<Region> regions_;
    std::map<std::string_view, int> numbers_;  ///< Of regions, by their first label; -1 is the end.
    std::map<std::string_view, std::string_view> types_;  ///< Of the slots that differ between lanes.
    std::vector<Uses> uses_;
    Slots shared_;
    ir::Lines body_;
};

}  // namespace

void add_lane_loops(ir::Module& module, const std::string& kernel, int lanes) {
    ir::Function& function = module.functions.at(kernel);
    function.body = LaneLoops(module, function, lanes).write();
    module.functions["_Z13get_global_idj"] = {"spir_func i64", "i32", " nounwind readnone", {}};
}

}  // namespace clgl::vectoriser
