// The standard streams of a program. A library must leave them alone.
#pragma once

#include <cstdio>

namespace clgl {

/// Call it first. A write to a closed stdout, a broken pipe or beyond a size limit then fails, instead of
/// ending the program or landing in the next file that is opened. Programs that we run are not affected.
void guard_standard_streams();

/// Returns a binary stream to where stdout led, or null. From now on stdout leads to stderr.
std::FILE* take_stdout();

bool is_terminal(std::FILE* stream);

}  // namespace clgl
