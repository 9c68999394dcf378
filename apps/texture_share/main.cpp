// The demo, opened on the `texture` strategy. The sharing itself is in library/texture_share.cpp.
#include "command_line.hpp"

int main(int argc, char** argv) {
    return clgl::demo_main(argc, argv, "texture");
}
