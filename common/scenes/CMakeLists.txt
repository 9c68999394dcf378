# The host side of each scene. Scenes use the library's public API, as any program would.
add_library(clgl_scenes STATIC
  canvas.cpp
  device_memory.cpp
  first_launch.cpp
  galaxies.cpp
  painter.cpp
  parameters.cpp
  scene_list.cpp
  kernel_versions.cpp
  shade_interface.cpp
  shade_source.cpp
  slider_range.cpp
  gradient.cpp
  julia.cpp
  filter.cpp
  life.cpp
  nbody.cpp
  postprocess.cpp
  kernel.cpp
  volume.cpp
  hall.cpp
  hdr.cpp)
target_include_directories(clgl_scenes PUBLIC .)
target_link_libraries(clgl_scenes PUBLIC clgl::clgl clgl_gl clgl_cl clgl_files)

set(scene_kernels
  gradient.cl
  julia.cl
  filter.cl
  life.cl
  nbody.cl
  bloom.cl
  volume.cl
  volume.frag
  hall.h
  hall.vert
  hall.frag
  hdr.cl
  examples/lens.cl
  planes.h
  shade.h)
list(TRANSFORM scene_kernels PREPEND ${PROJECT_SOURCE_DIR}/kernels/)
clgl_embed(clgl_scenes ${scene_kernels} ${PROJECT_SOURCE_DIR}/library/include/clgl/pixels.h
           ${PROJECT_SOURCE_DIR}/assets/landscape.png)
