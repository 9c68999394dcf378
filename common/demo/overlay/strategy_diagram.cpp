// The way of the pixels, from left to right, across the ground of each API. Shared memory stands on both.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "strategy_guide.hpp"

namespace clgl::ui {
namespace {

constexpr float icon_side = 24;

void kernel_icon(Box box) {
    const Box core = box.inset(4, 4);
    for (const float along : {7.0F, 11.0F, 15.0F}) {
        fill({box.x + along, box.y, 2, box.height}, faded(colour::kernel, 0.7F));
        fill({box.x, box.y + along, box.width, 2}, faded(colour::kernel, 0.7F));
    }
    fill(core, colour::kernel, 3);
    fill(core.inset(5, 5), faded(colour::ink, 0.7F), 1);
}

void window_icon(Box box) {
    fill(box.inset(0, 2), colour::present, 3);
    fill({box.x + 2, box.y + 8, box.width - 4, box.height - 12}, faded(colour::ink, 0.75F), 1);
}

/// Tiles for a texture, rows for a buffer.
void memory_icon(Box box, bool tiled, Colour shade) {
    for (const float down : {0.0F, 8.0F, 16.0F}) {
        if (!tiled) fill({box.x, box.y + down + 1, box.width, 6}, shade, 1.5F);
        for (const float across : {0.0F, 8.0F, 16.0F}) {
            if (tiled) fill({box.x + across, box.y + down, 7, 7}, shade, 1.5F);
        }
    }
}

void arrow(float from, float to, float y, Colour shade, float thickness) {
    fill({from, y - thickness / 2, to - from - 5, thickness}, shade);
    shapes().AddTriangleFilled({to, y}, {to - 6, y + 2 + thickness}, {to - 6, y - 2 - thickness}, shade);
}

}  // namespace

void strategy_diagram(Box box, const StrategyGuide& guide) {
    using Store = StrategyGuide::Store;
    const auto stores = static_cast<float>(guide.stores.size());
    constexpr float margin = 30;
    const float pitch = (box.width - 2 * margin) / (stores + 1);
    const auto centre = [&](std::ptrdiff_t node) {
        return std::round(box.x + margin + pitch * static_cast<float>(node));
    };
    const std::ptrdiff_t last = std::ssize(guide.stores) + 1;

    const auto in_opencl = std::ranges::count(guide.stores, Store::Owner::opencl, &Store::owner);
    const bool shares = std::ranges::count(guide.stores, Store::Owner::both, &Store::owner) > 0;
    const float border = shares ? centre(in_opencl + 1) : std::round(centre(in_opencl) + pitch / 2);
    const float overlap = shares ? 26 : -2;
    fill({box.x, box.y, border + overlap - box.x, box.height}, faded(colour::kernel, 0.13F), 7);
    fill({border - overlap, box.y, box.right() - border + overlap, box.height}, faded(colour::present, 0.15F),
         7);
    const Box titles{box.x + 8, box.y + 4, box.width - 16, 16};
    text(titles, "OpenCL", Font::heading, colour::kernel);
    text(titles, "OpenGL", Font::heading, colour::present, Align::right);
    if (shares)
        text({border - overlap, titles.y, 2 * overlap, titles.height}, "shared", Font::heading, colour::text,
             Align::centre);

    const float top = box.y + 26;
    const auto node = [&](std::ptrdiff_t index, std::string_view name, std::string_view place,
                          std::string_view meaning) {
        const Box column{centre(index) - 28, top, 56, box.bottom() - top};
        text({column.x, top + icon_side + 2, column.width, 14}, name, Font::caption, colour::text,
             Align::centre);
        text({column.x, top + icon_side + 15, column.width, 14}, place, Font::caption,
             faded(colour::dim, 0.85F), Align::centre);
        explain(column.inset(10, 0), fmt::format("{} {}", name, place), meaning);
        return Box{centre(index) - icon_side / 2, top, icon_side, icon_side};
    };
    // A copy is drawn boldly, and a mere read or write faintly.
    const auto link = [&](std::ptrdiff_t to, std::string_view copy) {
        const float from = centre(to - 1) + icon_side / 2 + 4;
        const float until = centre(to) - icon_side / 2 - 4;
        arrow(from, until, top + icon_side / 2 + 2, copy.empty() ? colour::faint : colour::hand_over, 2);
        if (copy.empty()) return;
        text({from - 4, top - 5, until - from + 8, 14},
             text_width(copy, Font::heading) < until - from + 4 ? copy : "copy", Font::heading,
             colour::hand_over, Align::centre);
        explain({from, top - 5, until - from, icon_side + 5}, copy,
                "Every pixel is copied here, in every frame.");
    };

    kernel_icon(node(0, "kernel", "", "The scene's OpenCL kernels write each frame."));
    for (std::ptrdiff_t index = 1; const Store& store : guide.stores) {
        const std::array shades{colour::kernel, colour::text, colour::present};  // By Store::Owner.
        memory_icon(node(index, store.name, fmt::format("in {}", store.place), store.meaning), store.tiled,
                    shades[static_cast<std::size_t>(store.owner)]);
        link(index++, store.copy);
    }
    window_icon(node(last, "window", "", "The window's framebuffer, which every strategy must fill."));
    link(last, "");
}

}  // namespace clgl::ui
