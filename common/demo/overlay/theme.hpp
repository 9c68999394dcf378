// The overlay's colours and fonts. Every length is in units that are one pixel at 96 dpi.
#pragma once

#include <imgui.h>

namespace clgl::ui {

using Colour = ImU32;

namespace colour {

inline constexpr Colour card = IM_COL32(13, 16, 25, 226);
inline constexpr Colour popup = IM_COL32(32, 38, 54, 255);
inline constexpr Colour outline = IM_COL32(255, 255, 255, 26);
/// Behind a control or a graph.
inline constexpr Colour well = IM_COL32(255, 255, 255, 13);
inline constexpr Colour hover = IM_COL32(255, 255, 255, 30);

inline constexpr Colour text = IM_COL32(235, 239, 247, 255);
inline constexpr Colour dim = IM_COL32(170, 180, 200, 255);
inline constexpr Colour faint = IM_COL32(126, 137, 160, 255);
/// Text on a bright fill.
inline constexpr Colour ink = IM_COL32(10, 14, 24, 255);
inline constexpr Colour accent = IM_COL32(116, 172, 255, 255);
inline constexpr Colour error = IM_COL32(255, 126, 118, 255);

// Each phase keeps its colour in the diagram, the calls and the timeline.
inline constexpr Colour acquire = IM_COL32(186, 160, 255, 255);
inline constexpr Colour kernel = IM_COL32(84, 216, 180, 255);
inline constexpr Colour hand_over = IM_COL32(255, 186, 102, 255);
inline constexpr Colour present = accent;
inline constexpr Colour overlay = IM_COL32(232, 150, 196, 255);

}  // namespace colour

constexpr Colour faded(Colour colour, float opacity) {
    const auto alpha = static_cast<float>(colour >> IM_COL32_A_SHIFT);
    return (colour & ~IM_COL32_A_MASK) | static_cast<Colour>(alpha * opacity) << IM_COL32_A_SHIFT;
}

enum class Font { body, caption, strong, heading, title, code };

/// The height of a line.
float font_size(Font font);
ImFont* font_face(Font font);

/// Sets up a new ImGui context, in which a unit is `scale` pixels.
void apply_theme(float scale);

}  // namespace clgl::ui
