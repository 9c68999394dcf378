// The copies of one acquire or release: made at once, or by the worker when the queue gets there.
#pragma once

#include "shared_object.hpp"

namespace clgl::layer {

struct Copies {
    std::shared_ptr<Context> context;
    Direction direction;
    std::vector<std::shared_ptr<Storage>> storages;
};

/// For a thread that has a GL context. That context's earlier and later commands are in order with the
/// copies.
void copy_now(const Copies& copies, CommandChain& chain);

/// A marker or a barrier.
using EnqueueWait = decltype(cl_icd_dispatch::clEnqueueMarkerWithWaitList);

/// Holds `chain` back, with `wait`, until the worker has copied. If `unobserved`, no event will tell of a
/// failure.
Outcome copy_later(Copies copies, CommandChain& chain, EnqueueWait wait, bool unobserved);

/// Call it after a user event has failed. PoCL 3.1 runs no callback for the commands that fail with it.
void end_failed_copies();

}  // namespace clgl::layer
