// For systems that give huge pages only to privileged programs.
#include "huge_pages.hpp"

void clgl::prefer_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}
