# The host side of each scene. Scenes use the library's public API, as any program would.
add_library(clgl_scenes STATIC
  canvas.cpp
  painter.cpp
  parameters.cpp
  scene_list.cpp
  gradient.cpp
  julia.cpp)
target_include_directories(clgl_scenes PUBLIC .)
target_link_libraries(clgl_scenes PUBLIC clgl::clgl clgl_gl clgl_cl clgl_files)

set(scene_kernels
  gradient.cl
  julia.cl)
list(TRANSFORM scene_kernels PREPEND ${PROJECT_SOURCE_DIR}/kernels/)
clgl_embed(clgl_scenes ${scene_kernels})
