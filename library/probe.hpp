// Proves a strategy with real pixels, because what drivers list is not always what works.
#pragma once

#include "picture_copier.hpp"
#include "strategy.hpp"

namespace clgl {

/// GPUs keep textures in tiles of up to 128x128 pixels, and pad rows to multiples of up to 1024 bytes. This
/// is just over each of those, so that a wrong pitch or tiling shows.
inline constexpr Size probe_size{257, 131};

/// Sends a picture from GL through a kernel and back to GL. The result says if a call failed or a pixel came
/// back wrong.
Problem probe(Interop& interop, PictureCopier& copier, const Strategy& strategy, Size size = probe_size);

}  // namespace clgl
