// The copies of one acquire or release: made at once, or by the worker when the queue gets there.
#pragma once

#include "shared_object.hpp"

namespace clgl::layer {

struct Copies {
    std::shared_ptr<Context> context;
    Direction direction;
    std::vector<std::shared_ptr<Storage>> storages;
};

/// Waits for what `chain` follows, and copies on the calling thread's time, which is quickest.
void copy_now(const Copies& copies, CommandChain& chain);

/// Holds `chain` back until the worker has copied. With `unobserved`, no event would tell of a failure.
Outcome copy_later(Copies copies, CommandChain& chain, bool unobserved);

/// Call it after a user event has failed. PoCL 3.1 runs no callback for the commands that fail with it.
void end_failed_copies();

}  // namespace clgl::layer
