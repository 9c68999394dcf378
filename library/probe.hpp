// Proves a strategy with real pixels, because what drivers list is not always what works.
#pragma once

#include "picture_copier.hpp"
#include "strategy.hpp"

namespace clgl {

/// Sends a small picture from GL through a kernel and back to GL. The result says if a call
/// failed or a pixel came back wrong.
Problem probe(Interop& interop, PictureCopier& copier, const Strategy& strategy);

}  // namespace clgl
