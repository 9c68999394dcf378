// The transfers that stay on the GPU.
#pragma once

#include "transfer.hpp"

namespace clgl {

/// `transfer_now` for those that have imported memory.
std::size_t copy_on_device(ShaderCopier& copier, icd::CommandChain& chain, std::span<Transfer* const> all,
                           Direction direction);

}  // namespace clgl
