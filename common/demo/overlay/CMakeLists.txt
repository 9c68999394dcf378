# The panels over the picture. They read the demo's stage, so they are a part of clgl_demo.
add_library(clgl_overlay OBJECT
  comparison_card.cpp figures.cpp glossary.cpp notices.cpp overlay.cpp overlay_picture.cpp panel.cpp
  parameter_controls.cpp strategy_diagram.cpp strategy_guide.cpp theme.cpp timeline.cpp widgets.cpp)
target_include_directories(clgl_overlay PUBLIC . PRIVATE .. ../bench)
target_link_libraries(clgl_overlay PUBLIC imgui::imgui
                                   PRIVATE clgl_scenes clgl_headless clgl_window nlohmann_json::nlohmann_json)

# Embeds the first of these font files that is installed as ROLE.font. -DCLGL_FONT_ROLE=FILE names another.
function(clgl_embed_font role)
  string(TOUPPER CLGL_FONT_${role} variable)
  file(GLOB folders /usr/share/fonts/* /usr/share/fonts/*/* C:/Windows/Fonts)
  find_file(${variable} NAMES ${ARGN} PATHS ${folders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED
            DOC "The overlay's ${role} font")
  configure_file(${${variable}} ${role}.font COPYONLY)
  clgl_embed(clgl_overlay ${CMAKE_CURRENT_BINARY_DIR}/${role}.font)
endfunction()
clgl_embed_font(text Inter-Regular.otf Inter-Regular.ttf DejaVuSans.ttf segoeui.ttf)
clgl_embed_font(strong Inter-SemiBold.otf Inter-SemiBold.ttf DejaVuSans-Bold.ttf seguisb.ttf)
clgl_embed_font(code JetBrainsMono-Regular.ttf DejaVuSansMono.ttf consola.ttf)
