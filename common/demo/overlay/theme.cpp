#include "theme.hpp"

#include <array>

#include "embedded/code.font.hpp"
#include "embedded/strong.font.hpp"
#include "embedded/text.font.hpp"

namespace clgl::ui {
namespace {

struct Face {
    std::string_view file;
    float size;
    /// It shows file names and build logs, which may be in other alphabets.
    bool shows_users_text = false;
};

// In the order of Font.
constexpr std::array faces{Face{embedded::text_font, 16, true}, Face{embedded::text_font, 14},
                           Face{embedded::strong_font, 16},     Face{embedded::strong_font, 13},
                           Face{embedded::strong_font, 30},     Face{embedded::code_font, 16, true}};

void add_font(const Face& face, float scale) {
    // Pairs of first and last: Latin, Greek, Cyrillic and punctuation.
    static constexpr std::array<ImWchar, 7> wide{0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2026, 0};
    static constexpr std::array<ImWchar, 5> narrow{0x20, 0xFF, 0x2010, 0x2026, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;  // Light text on a dark ground looks thin without it.
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(face.file.data()),
                                               static_cast<int>(face.file.size()), face.size * scale, &config,
                                               face.shows_users_text ? wide.data() : narrow.data());
}

}  // namespace

float font_size(Font font) {
    return faces[static_cast<std::size_t>(font)].size;
}

ImFont* font_face(Font font) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
}

void apply_theme(float scale) {
#if IMGUI_VERSION_NUM >= 19200
    for (const Face& face : faces) add_font(face, 1);  // It rasterises for the framebuffer's scale by itself.
#else
    for (const Face& face : faces) add_font(face, scale);
    ImGui::GetIO().FontGlobalScale = 1 / scale;
#endif

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 10;
    style.PopupRounding = 8;
    style.FrameRounding = 5;
    style.WindowPadding = {12, 10};
    style.WindowMinSize = {1, 1};
    style.FramePadding = {7, 3};
    style.ScrollbarSize = 7;
    style.AntiAliasedLinesUseTex = false;
    style.CircleTessellationMaxError /= scale;
    for (const auto& [part, shade] : {std::pair{ImGuiCol_WindowBg, colour::card},
                                      {ImGuiCol_PopupBg, colour::popup},
                                      {ImGuiCol_Border, colour::outline},
                                      {ImGuiCol_Text, colour::text},
                                      {ImGuiCol_FrameBg, colour::outline},
                                      {ImGuiCol_Header, faded(colour::accent, 0.25F)},
                                      {ImGuiCol_HeaderHovered, colour::hover},
                                      {ImGuiCol_HeaderActive, colour::hover},
                                      {ImGuiCol_ScrollbarBg, 0},
                                      {ImGuiCol_ScrollbarGrab, colour::faint}}) {
        style.Colors[part] = ImGui::ColorConvertU32ToFloat4(shade);
    }
}

}  // namespace clgl::ui
