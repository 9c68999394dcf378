// How the current strategy works on this machine: where the pixels live, how they move, and by which calls.
#pragma once

#include <vector>

#include "stage.hpp"
#include "widgets.hpp"

namespace clgl::ui {

struct StrategyGuide {
    /// A piece of memory on the way from the kernel to the window.
    struct Store {
        enum class Owner { opencl, both, opengl };
        std::string_view name;
        std::string_view place;
        Owner owner;
        /// A texture or an image, rather than a buffer.
        bool tiled;
        /// How the pixels get here from the store before.
        std::string_view copy;
        std::string_view meaning;
    };
    struct Call {
        std::string_view name;
        Colour colour;
        std::string_view meaning;
    };

    std::vector<Store> stores;
    std::string sentence;
    std::vector<Call> calls;
};

StrategyGuide guide_to(Stage& stage, const Gl& gl);

void strategy_diagram(Box box, const StrategyGuide& guide);

}  // namespace clgl::ui
