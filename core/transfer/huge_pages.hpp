// A copy of megabytes is faster to and from huge pages, which drivers do not ask for.
#pragma once

#include <cstddef>

namespace clgl {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// A hint for memory that is aligned to one, and has not been touched yet.
void prefer_huge_pages(void* memory, std::size_t bytes);

}  // namespace clgl
