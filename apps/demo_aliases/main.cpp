// The demo, opened on one strategy.
#include "command_line.hpp"

int main(int argc, char** argv) {
    return clgl::demo_main(argc, argv, CLGL_STRATEGY);
}
