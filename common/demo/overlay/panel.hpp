// The overlay's cards: where each goes, and what its controls do.
#pragma once

#include <functional>

#include "comparison.hpp"
#include "figures.hpp"
#include "widgets.hpp"

namespace clgl::ui {

/// What the keys and the panel's buttons both turn on and off.
struct Switches {
    bool panel = true;
    bool vsync = true;
    bool paused = false;
};

class Panel {
public:
    /// A button that does what a key does calls `press`.
    Panel(Stage& stage, const Gl& gl, Comparison& comparison, const Switches& switches,
          std::function<void(char)> press)
        : stage_(stage), gl_(gl), comparison_(comparison), switches_(switches), press_(std::move(press)) {}

    /// Makes the ImGui calls, and returns the area that is left for notices. It runs in the middle of a
    /// frame, so a click only leaves a request.
    Box show(Box window);
    [[nodiscard]] bool has_requests() const { return !requests_.empty(); }
    /// What the user has clicked for. Run them between frames.
    std::vector<std::function<void()>> take_requests() { return std::exchange(requests_, {}); }

    /// Takes the latest measurements.
    void update_figures();
    /// The work has changed, so that no figure of any strategy holds.
    void forget_figures() { figures_ = {}; }

private:
    void controls_card(Box box, bool can_fold);
    void timing_card(Box place);
    void compact_card(Box place);
    void switch_chips(Box& row);
    void devices(Card& card);
    void strategies(Card& card);
    void strategy_row(Box box, const StrategyInfo& strategy, double slowest_ms);
    void current_strategy(Card& card);
    void scenes(Card& card);
    void request_key(char key);

    Stage& stage_;
    const Gl& gl_;
    Comparison& comparison_;
    const Switches& switches_;
    std::function<void(char)> press_;
    std::vector<DeviceEntry> devices_ = list_devices();
    std::vector<std::function<void()>> requests_;
    Figures figures_;
    /// The pointer is on the timeline, which then holds still.
    bool timeline_held_ = false;
    /// A small window shows the controls instead of the compact card.
    bool unfolded_ = false;
};

}  // namespace clgl::ui
