// The demo, opened on the `buffer` strategy. The sharing itself is in library/buffer_share.cpp.
#include "command_line.hpp"

int main(int argc, char** argv) {
    return clgl::demo_main(argc, argv, "buffer");
}
