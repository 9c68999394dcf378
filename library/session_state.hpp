// The inside of a Session.
#pragma once

#include "strategy_picker.hpp"

namespace clgl {

struct SessionState {
    explicit SessionState(const SessionOptions& options) : interop(options) { picker.pick(options.strategy); }

    Interop interop;
    Presenter presenter{interop.gl};
    StrategyPicker picker{interop, presenter};
};

}  // namespace clgl
