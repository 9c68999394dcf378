#include <sys/mman.h>

#include "huge_pages.hpp"

void clgl::prefer_huge_pages(void* memory, std::size_t bytes) {
    madvise(memory, bytes, MADV_HUGEPAGE);
}
