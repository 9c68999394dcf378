// Decides which strategy a session uses, and keeps its pictures and buffers on that strategy.
#pragma once

#include <functional>
#include <set>

#include "picture_copier.hpp"
#include "ring.hpp"

namespace clgl {

class StrategyPicker {
public:
    /// Where a picture or buffer keeps its Ring.
    using Owner = std::shared_ptr<SharedObject>;
    using MakeRing = std::function<std::shared_ptr<Ring>(const Strategy&)>;

    StrategyPicker(Interop& interop, PictureCopier& copier);

    /// A strategy's name, or "auto".
    void pick(std::string_view name);
    [[nodiscard]] bool is_automatic() const { return automatic_; }
    [[nodiscard]] const Strategy& current() const { return *current_->strategy; }
    [[nodiscard]] const StrategyInfo& current_info() const { return current_->info; }
    [[nodiscard]] std::vector<StrategyInfo> all_info() const;
    /// Whether a strategy passes the probe, which runs at most once.
    [[nodiscard]] bool works(const Strategy& strategy);

    /// Puts a new ring into `owner`, and from then on moves it along with the strategy. Under "auto",
    /// everything moves to the first strategy that can hold it all. If it throws, nothing has changed.
    void allocate(Owner& owner, const MakeRing& make);
    void forget(Owner& owner) { owners_.erase(&owner); }

private:
    struct Candidate {
        const Strategy* strategy;
        StrategyInfo info;
        bool proven = false;
        std::exception_ptr allocation_failure;
        int code = 0;

        void record(Problem problem, bool tried);
    };
    bool passes_probe(Candidate& candidate);
    /// Where the driver is known to scramble textures of some sizes, this throws if the ring's is one.
    std::shared_ptr<Ring> proven(std::shared_ptr<Ring> ring);
    /// Moves every ring to `candidate`, and makes a new one for `renewed`, if that is given. False, with
    /// the candidate's problem recorded, if it does not work.
    bool move_to(Candidate& candidate, Owner* renewed = nullptr, const MakeRing& make = {});

    Interop& interop_;
    PictureCopier& copier_;
    std::vector<Candidate> candidates_;
    Candidate* current_ = nullptr;
    bool automatic_ = false;
    std::set<Owner*> owners_;
};

}  // namespace clgl
