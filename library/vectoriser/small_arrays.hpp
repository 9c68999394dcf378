// Lets a small private array live in registers, although it is indexed by a variable.
#pragma once

#include "ir.hpp"

namespace clgl::vectoriser {

/// Makes each such load or store touch every element, and pick by comparing: for a few elements, that is
/// faster than a gather or a scatter. False if there was none.
bool select_in_small_arrays(const ir::Module& module, ir::Lines& body);

}  // namespace clgl::vectoriser
