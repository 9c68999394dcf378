// Decides which strategy a session uses, and keeps its pictures and buffers on that strategy.
#pragma once

#include <functional>
#include <set>

#include "presenter.hpp"
#include "ring.hpp"

namespace clgl {

class StrategyPicker {
public:
    StrategyPicker(Interop& interop, Presenter& presenter);

    /// A strategy's name, or "auto".
    void pick(std::string_view name);
    [[nodiscard]] const Strategy& current() const { return *current_->strategy; }
    [[nodiscard]] const StrategyInfo& current_info() const { return current_->info; }
    [[nodiscard]] std::vector<StrategyInfo> all_info() const;

    /// Puts a new ring into `owner`, and from then on moves it along with the strategy.
    /// Under "auto", a failure moves everything on to the next strategy and tries again.
    void allocate(std::unique_ptr<Ring>& owner,
                  const std::function<std::unique_ptr<Ring>(const Strategy&)>& make);
    void forget(std::unique_ptr<Ring>& owner) { owners_.erase(&owner); }

private:
    struct Candidate {
        const Strategy* strategy;
        StrategyInfo info;
        bool proven = false;
    };
    /// False, with the candidate's problem recorded, if it does not work.
    bool adopt(Candidate& candidate);
    bool adopt_best();

    Interop& interop_;
    Presenter& presenter_;
    std::vector<Candidate> candidates_;
    Candidate* current_ = nullptr;
    bool automatic_ = false;
    std::set<std::unique_ptr<Ring>*> owners_;
};

}  // namespace clgl
