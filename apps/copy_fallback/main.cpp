// The demo, opened on the `copy` strategy. The sharing itself is in library/copy_fallback.cpp.
#include "command_line.hpp"

int main(int argc, char** argv) {
    return clgl::demo_main(argc, argv, "copy");
}
