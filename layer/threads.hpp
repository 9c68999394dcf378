// What the layer needs from the operating system.
#pragma once

namespace clgl::layer {

/// Tells a forked child, which has none of its parent's threads, from that parent.
long process_id();

/// For debuggers and profilers.
void name_this_thread(const char* name);

/// Whether every other thread is waiting for another, with no timeout. False where that cannot be told.
bool other_threads_are_blocked();

/// Has `function` called at exit, on a system whose other threads are still running then.
void before_threads_end(void (*function)());

}  // namespace clgl::layer
