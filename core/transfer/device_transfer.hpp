// The two halves of the transfers that stay on the GPU, each for any number of them at once.
#pragma once

#include "transfer.hpp"

namespace clgl {

/// Between the OpenCL objects and their staging buffers.
void copy_staging_in_cl(icd::CommandChain& chain, std::span<Transfer* const> all, Direction direction);
/// Between the GL objects and their staging buffers. Returns the bytes copied.
std::size_t copy_staging_in_gl(ShaderCopier& copier, std::span<Transfer* const> all, Direction direction);

}  // namespace clgl
