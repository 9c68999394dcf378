#include "strategy_picker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cl_errors.hpp"
#include "picture_ring.hpp"
#include "probe.hpp"

namespace clgl {

void StrategyPicker::Candidate::record(Problem problem, bool tried) {
    info.reason = problem.reason;
    info.problem = std::move(problem.text);
    info.failed = tried && problem.reason != Reason::none;
    code = problem.code;
}

StrategyPicker::StrategyPicker(Interop& interop, PictureCopier& copier) : interop_(interop), copier_(copier) {
    for (const Strategy* strategy : all_strategies) {
        const bool emulated = strategy->uses_gl_sharing && interop.info.sharing == Sharing::emulated;
        candidates_.push_back({strategy, {strategy->name, strategy->summary, emulated}});
        candidates_.back().record(strategy->why_unavailable(interop), false);
    }
    // Emulation can at best do what `external` or `copy` does, and then has to wait for it. And a CPU
    // device writes GL's memory in place under `copy`, without the slow image functions of CPU drivers.
    std::stable_partition(candidates_.begin(), candidates_.end(), [&](const Candidate& candidate) {
        return !candidate.info.emulated && !(interop.is_cpu && candidate.strategy->uses_gl_sharing);
    });
}

void StrategyPicker::pick(std::string_view name) {
    for (Owner* owner : owners_) (*owner)->require_idle();
    if (name == "auto") {
        if (std::ranges::none_of(candidates_, [&](Candidate& candidate) { return move_to(candidate); })) {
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
        if (!move_to(*named)) {
            throw Unavailable(
                named->info.reason,
                fmt::format("strategy '{}' cannot be used on {}: {}. Strategy 'auto' picks one that works",
                            name, interop_.info.name, named->info.problem),
                named->info.problem, named->code);
        }
    }
    automatic_ = name == "auto";
}

std::vector<StrategyInfo> StrategyPicker::all_info() const {
    std::vector<StrategyInfo> all;
    std::ranges::transform(candidates_, std::back_inserter(all), &Candidate::info);
    return all;
}

bool StrategyPicker::works(const Strategy& strategy) {
    // Only our own textures are proven at their size.
    if (&strategy == &texture_strategy && interop_.defect(Defect::guesses_layout) != nullptr) return false;
    return passes_probe(*std::ranges::find(candidates_, &strategy, &Candidate::strategy));
}

void StrategyPicker::allocate(Owner& owner, const MakeRing& make) {
    if (owner) owner->require_idle();
    const bool may_move =
        automatic_ && std::ranges::none_of(owners_, [](Owner* other) { return (*other)->held.has_value(); });
    if (!may_move) {
        owner = naming_cl_errors([&] { return proven(make(current())); });
        owners_.insert(&owner);
        return;
    }
    // It starts from the best each time, so a refused allocation counts only while that object exists.
    const std::vector<StrategyInfo> before = all_info();
    if (std::ranges::any_of(candidates_,
                            [&](Candidate& candidate) { return move_to(candidate, &owner, make); }))
        return;

    const std::exception_ptr failure = current_->allocation_failure;
    for (auto info = before.begin(); Candidate & candidate : candidates_) {
        if (candidate.info.reason == Reason::allocation_failed) candidate.info = *info;
        ++info;
    }
    std::rethrow_exception(failure);
}

bool StrategyPicker::passes_probe(Candidate& candidate) {
    if (!candidate.proven && candidate.info.reason == Reason::none) {
        Problem problem = probe(interop_, copier_, *candidate.strategy);
        // A driver may accept GL's memory at first, and fail only when it comes to pin it.
        if (problem.reason != Reason::none && candidate.strategy == &copy_strategy &&
            std::exchange(interop_.wraps_gl_memory, false)) {
            problem = probe(interop_, copier_, copy_strategy);
        }
        candidate.record(std::move(problem), true);
        candidate.proven = candidate.info.reason == Reason::none;
    }
    return candidate.proven;
}

std::shared_ptr<Ring> StrategyPicker::proven(std::shared_ptr<Ring> ring) {
    const KnownDefect* guess = interop_.defect(Defect::guesses_layout);
    if (guess == nullptr || ring->storage() != Storage::image) return ring;
    const Size size = static_cast<const PictureRing&>(*ring).size();
    const Problem problem = probe(interop_, copier_, texture_strategy, size);
    if (problem.reason == Reason::none) return ring;
    throw Unavailable(problem.reason,
                      fmt::format("at {}x{}, {}. {}", size.width, size.height, problem.text, guess->text),
                      problem.text, problem.code);
}

bool StrategyPicker::move_to(Candidate& candidate, Owner* renewed, const MakeRing& make) {
    if (!passes_probe(candidate)) return false;

    // Nothing changes hands until everything has been allocated.
    std::vector<std::pair<Owner*, std::shared_ptr<Ring>>> rings;
    try {
        naming_cl_errors([&] {
            if (renewed != nullptr) rings.emplace_back(renewed, proven(make(*candidate.strategy)));
            if (&candidate == current_) return;
            for (Owner* owner : owners_) {
                if (owner != renewed)
                    rings.emplace_back(owner,
                                       proven(static_cast<Ring&>(**owner).moved_to(*candidate.strategy)));
            }
        });
    } catch (const Error& error) {
        candidate.record({Reason::allocation_failed, error.what(), error.code()}, true);
        candidate.allocation_failure = std::current_exception();
        return false;
    }
    for (auto& [owner, ring] : rings) *owner = std::move(ring);
    if (renewed != nullptr) owners_.insert(renewed);
    candidate.record({}, true);
    current_ = &candidate;
    return true;
}

}  // namespace clgl
