// Proves a strategy with real pixels, because what drivers list is not always what works.
#pragma once

#include "presenter.hpp"
#include "strategy.hpp"

namespace clgl {

/// Sends a small picture from GL through a kernel and back to GL. Throws if a call fails or a pixel
/// comes back wrong.
void round_trip(Interop& interop, Presenter& presenter, const Strategy& strategy);

}  // namespace clgl
