#include "strategy_picker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cl_errors.hpp"
#include "probe.hpp"

namespace clgl {
namespace {

void rule_out(StrategyInfo& info, const Error& error) {
    info.problem = error.what();
    info.failed = true;
}

}  // namespace

StrategyPicker::StrategyPicker(Interop& interop, Presenter& presenter)
    : interop_(interop), presenter_(presenter) {
    for (const Strategy* strategy : all_strategies) {
        const bool emulated = strategy->uses_gl_sharing && interop.info.sharing == Sharing::emulated;
        candidates_.push_back(
            {strategy, {strategy->name, strategy->summary, emulated, strategy->obstacle(interop)}});
    }
    // Emulation can at best do what `external` or `copy` does, and then has to wait for it.
    std::stable_partition(candidates_.begin(), candidates_.end(),
                          [](const Candidate& candidate) { return !candidate.info.emulated; });
}

void StrategyPicker::pick(std::string_view name) {
    for (auto* owner : owners_) (*owner)->require_idle();
    if (name == "auto") {
        if (!adopt_best()) {
            std::string message = "no strategy works on this device:";
            for (const Candidate& candidate : candidates_)
                message += fmt::format("\n  {}: {}", candidate.info.name, candidate.info.problem);
            throw Error(Fault::unsupported, message);
        }
    } else {
        const auto named = std::ranges::find_if(
            candidates_, [&](const Candidate& candidate) { return candidate.info.name == name; });
        if (named == candidates_.end()) {
            throw Error(Fault::bad_input, fmt::format("there is no strategy '{}'; choose auto, {}", name,
                                                      fmt::join(strategy_names(), ", ")));
        }
        if (!adopt(*named)) {
            throw Error(
                Fault::unsupported,
                fmt::format("strategy '{}' cannot be used on {}: {}. Strategy 'auto' picks one that works",
                            name, interop_.info.name, named->info.problem));
        }
    }
    automatic_ = name == "auto";
}

std::vector<StrategyInfo> StrategyPicker::all_info() const {
    std::vector<StrategyInfo> all;
    std::ranges::transform(candidates_, std::back_inserter(all), &Candidate::info);
    return all;
}

void StrategyPicker::allocate(std::unique_ptr<Ring>& owner,
                              const std::function<std::unique_ptr<Ring>(const Strategy&)>& make) {
    if (owner) owner->require_idle();
    while (true) {
        try {
            owner = naming_cl_errors([&] { return make(current()); });
            owners_.insert(&owner);
            return;
        } catch (const Error& error) {
            if (!automatic_) throw;
            Candidate& failing = *current_;
            const StrategyInfo before = failing.info;
            rule_out(failing.info, error);
            if (adopt_best()) continue;
            failing.info = before;  // It still holds the other objects, and may do for a smaller one.
            throw;
        }
    }
}

bool StrategyPicker::adopt(Candidate& candidate) {
    if (!candidate.info.problem.empty()) return false;
    if (&candidate == current_) return true;

    // Nothing changes hands until everything has been allocated.
    std::vector<std::unique_ptr<Ring>> moved;
    try {
        naming_cl_errors([&] {
            if (!candidate.proven) round_trip(interop_, presenter_, *candidate.strategy);
            candidate.proven = true;
            for (auto* owner : owners_) moved.push_back((*owner)->moved_to(*candidate.strategy));
        });
    } catch (const Error& error) {
        rule_out(candidate.info, error);
        return false;
    }
    for (auto ring = moved.begin(); auto* owner : owners_) *owner = std::move(*ring++);
    current_ = &candidate;
    return true;
}

bool StrategyPicker::adopt_best() {
    for (auto* owner : owners_) (*owner)->require_idle();
    return std::ranges::any_of(candidates_, [&](Candidate& candidate) { return adopt(candidate); });
}

}  // namespace clgl
