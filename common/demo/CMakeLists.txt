# The demo: options, the frame loop, timing, the overlay and the benchmark.
add_subdirectory(overlay)
add_library(clgl_demo STATIC
  command_line.cpp comparison.cpp demo.cpp desktop.cpp display.cpp frame_loop.cpp frame_timer.cpp
  frame_clock.cpp quit.cpp report.cpp stage.cpp timings.cpp trace.cpp
  backdrop.cpp demo_results.cpp stall_watch.cpp
  bench/analysis.cpp bench/bench.cpp bench/tutorial_loops.cpp)
if(LINUX)
  target_sources(clgl_demo PRIVATE signal_stacks_linux.cpp)
  target_link_options(clgl_demo INTERFACE LINKER:--undefined=pthread_create) # Only drivers call it.
endif()
target_include_directories(clgl_demo PUBLIC . bench)
target_compile_definitions(clgl_demo PRIVATE CLGL_VERSION="${PROJECT_VERSION}")
target_link_libraries(clgl_demo PUBLIC clgl_scenes clgl_headless clgl_window nlohmann_json::nlohmann_json
                                PRIVATE CLI11::CLI11 clgl_overlay)
# The sharing layer steps aside wherever the driver can share.
target_link_libraries(clgl_demo INTERFACE clgl::layer clgl_program)
