// What the overlay shows, and what its controls do.
#pragma once

#include <map>
#include <string>

#include "comparison.hpp"
#include "stage.hpp"

namespace clgl {

class Panel {
public:
    Panel(Stage& stage, const Gl& gl, Comparison& comparison)
        : stage_(stage), gl_(gl), comparison_(comparison) {}

    /// Makes the ImGui calls. It runs in the middle of a frame, so a click only leaves a request.
    void widgets();
    /// What the user last clicked for, if anything. Run it between frames.
    std::function<void()> take_request() { return std::exchange(request_, nullptr); }

    /// A line for the user, such as why a file did not open. It stays until the next one.
    void tell(std::string message) { message_ = std::move(message); }

private:
    void show_timings();
    void show_strategies();
    void show_devices();
    void show_scenes();
    void show_parameter(const Parameter& parameter);
    void show_comparison();

    Stage& stage_;
    const Gl& gl_;
    Comparison& comparison_;
    std::vector<DeviceEntry> devices_ = list_devices();
    std::function<void()> request_;
    std::string message_;
    /// The last figures of each strategy, for as long as `figures_subject_` stays the same.
    std::map<std::string_view, Timings> figures_;
    std::string figures_subject_;
};

}  // namespace clgl
