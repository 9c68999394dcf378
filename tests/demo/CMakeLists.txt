# The programs, as a user runs them. Every device and strategy of the machine is covered, so
# `build/bin/demo_tests` is also the whole screenshot suite for a machine with a GPU.
find_package(X11 REQUIRED)
clgl_add_test(demo_tests
  SOURCES demo_window.cpp render.cpp bench_test.cpp command_line_test.cpp screenshot_test.cpp window_test.cpp
          scenes/filter_test.cpp scenes/kernel_test.cpp scenes/life_test.cpp scenes/nbody_test.cpp
          scenes/postprocess_test.cpp scenes/hdr_test.cpp scenes/slider_test.cpp scenes/volume_test.cpp
          close_button.cpp quit_test.cpp backdrop_test.cpp overlay_test.cpp screen_pixels.cpp
  LIBRARIES X11::X11 clgl_fault_environment clgl_files clgl_headless clgl_scenes nlohmann_json::nlohmann_json)
target_sources(demo_tests PRIVATE ${PROJECT_SOURCE_DIR}/common/demo/bench/analysis.cpp)
target_include_directories(demo_tests PRIVATE ${PROJECT_SOURCE_DIR}/common/demo ${PROJECT_SOURCE_DIR}/common/demo/bench)
set_source_files_properties(close_button.cpp screen_pixels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # For Xlib's macros.
target_include_directories(demo_tests PRIVATE .)
add_dependencies(demo_tests clgl_app buffer_share copy_fallback texture_share)

# Where an installed tree has them, so that the tests need no checkout.
foreach(example fluid landscape lens path_tracer rings)
  configure_file(${PROJECT_SOURCE_DIR}/kernels/examples/${example}.cl ${PROJECT_BINARY_DIR}/share/clgl/kernels/${example}.cl
                 COPYONLY)
endforeach()
