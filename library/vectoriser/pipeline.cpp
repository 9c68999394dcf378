#include "pipeline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "embedded/common.cl.hpp"
#include "embedded/conversions.cl.hpp"
#include "embedded/driver.cl.hpp"
#include "embedded/geometric.cl.hpp"
#include "embedded/maths.cl.hpp"
#include "embedded/prelude.cl.hpp"
#include "linking.hpp"
#include "regions.hpp"
#include "row_loop.hpp"
#include "small_arrays.hpp"
#include "survey.hpp"
#include "tools.hpp"
#include "vector_code.hpp"

namespace clgl::vectoriser {
namespace {

// The driver's time to compile grows with the instructions, once all calls are inlined.
constexpr double most_instructions = 18'000;  ///< Before optimising.
constexpr std::size_t most_when_unrolled = 5'000;
constexpr std::size_t most_for_two_vectors = 5'000;  ///< Two at a time hide each other's latency.
constexpr double most_private_bytes = 64 << 10;

const ir::Module& builtins() {
    using namespace embedded;
    static const ir::Module module = without_annotations(ir::Module(run_clang(
        fmt::format("{}{}{}{}{}{}", prelude_cl, common_cl, conversions_cl, geometric_cl, maths_cl, driver_cl),
        {"-cl-std=CL1.2", fmt::format("-DSPAN={}", span)})));
    return module;
}

void set_target(ir::Module& module, std::string_view triple) {
    for (std::string& line : module.globals) {
        if (line.starts_with("target triple")) line = fmt::format(R"(target triple = "{}")", triple);
        if (line.starts_with("target datalayout")) {
            line =
                R"(target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128")";
        }
    }
}

/// One function of scalars: calls inlined, float3 and its kin taken apart, and short loops unrolled.
ir::Module flatten(const std::string& linked, bool unroll) {
    constexpr std::string_view tidy = "sroa,scalarizer,early-cse<memssa>,instcombine,simplifycfg";
    const std::string passes = fmt::format(
        "-passes=cgscc(inline,function({0})),globaldce,function(lower-constant-intrinsics,{0},"
        "loop-mssa(loop-rotate,licm),loop(indvars,loop-deletion{1}),{0},gvn,adce,{0},"
        "scalarizer,early-cse,adce,sink,lowerswitch,instnamer)",
        tidy, unroll ? ",loop-unroll-full" : "");
    return ir::Module(
        run_opt(linked, {"-S", passes, "-scalarize-load-store", "-disable-simplify-libcalls",
                         "-enable-noalias-to-md-conversion=false", "-disable-licm-promotion",
                         "-unroll-threshold=800", "-pragma-unroll-threshold=2000",
                         "-unroll-full-max-count=32", "-unroll-peel-max-count=0", "-unroll-max-upperbound=0",
                         "-phi-node-folding-threshold=8", "-two-entry-phi-node-folding-threshold=16"})
            .product);
}

std::string serial_call(const ir::Function& kernel) {
    for (const std::string& line : kernel.body) {
        const std::string_view name = ir::source_name(ir::callee(line));
        // Images are the strategy's choice, and nothing that the kernel's author can mend.
        if (ir::callee(line).starts_with("_Z") && !name.starts_with("get_") && !ir::contains(name, "image")) {
            return fmt::format("{}() has no vector form for these types", name);
        }
    }
    return {};
}

}  // namespace

Bitcode vectorise_kernel(const ir::Module& program, const std::string& kernel, const std::string& triple) {
    ir::Module module = link_kernel(without_annotations(program), kernel, builtins());
    const Footprint size = footprint(module, kernel);
    if (size.instructions > most_instructions) {
        throw Refusal(
            fmt::format("with its calls inlined it has about {:.0f} instructions, and the limit is {:.0f}",
                        size.instructions, most_instructions));
    }
    set_target(module, triple);
    const std::string linked = module.text();
    const auto instructions = [&] { return module.functions.at(kernel).body.size(); };
    const bool unroll = size.instructions < 2 * most_when_unrolled;
    module = flatten(linked, unroll);
    if (unroll && instructions() > most_when_unrolled) module = flatten(linked, false);
    if (ir::Module selecting = module; select_in_small_arrays(module, selecting.functions.at(kernel).body) &&
                                       selecting.functions.at(kernel).body.size() < 2 * most_when_unrolled) {
        module = flatten(selecting.text(), false);
    }
    if (const double bytes = footprint(module, kernel).private_bytes; bytes > most_private_bytes) {
        throw Refusal(fmt::format("its private arrays take {:.0f} KiB, and the limit is {:.0f}", bytes / 1024,
                                  most_private_bytes / 1024));
    }

    const int lanes = instructions() > most_for_two_vectors ? vector_lanes : 2 * vector_lanes;
    std::string serial_part = serial_call(module.functions.at(kernel));
    add_column_loop(module, kernel, builtins(), lanes);
    module = ir::Module(
        run_opt(
            module.text(),
            {"-S", "-disable-licm-promotion",
             "-passes=always-inline,function(sroa,instsimplify,loop-mssa(licm),instnamer,reg2mem,instnamer)"})
            .product);

    add_lane_loops(module, kernel, lanes);
    declare_variants(module, builtins());
    // With a processor that has every masked operation, the result suits any: the driver lowers what it
    // lacks. Interleaved groups are off because, in a parallel loop, they may reorder one lane's own loads
    // and stores.
    constexpr const char* passes =
        "-passes=function(mem2reg,instsimplify,adce,loop-vectorize<vectorize-forced-only>,instsimplify,"
        "simplifycfg,loop(indvars,loop-unroll-full),sroa,early-cse,adce)";
    const ToolOutput vectorised =
        run_opt(module.text(), {"-S", "-mcpu=skylake-avx512", "-enable-interleaved-mem-accesses=false",
                                "-pass-remarks-analysis=loop-vectorize", passes});
    if (serial_part.empty()) serial_part = ir::between(vectorised.messages, ": loop not vectorized: ", "\n");

    module = ir::Module(ir::replaced(vectorised.product, R"("target-cpu"="skylake-avx512")", "nounwind"));
    link_vector_code(module, kernel, builtins());
    return {run_opt(module.text(), {"-passes=function(lower-expect),always-inline,globaldce,function(sroa,"
                                    "early-cse,instcombine,simplifycfg)"})
                .product,
            serial_part};
}

}  // namespace clgl::vectoriser
