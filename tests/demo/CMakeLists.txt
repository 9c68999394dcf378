# The programs, as a user runs them. Every device and strategy of the machine is covered, so
# `build/bin/demo_tests` is also the whole screenshot suite for a machine with a GPU.
clgl_add_test(demo_tests
  SOURCES demo_window.cpp render.cpp bench_test.cpp command_line_test.cpp fault_test.cpp screenshot_test.cpp window_test.cpp
  LIBRARIES clgl_fault_environment clgl_files nlohmann_json::nlohmann_json)
target_include_directories(demo_tests PRIVATE .)
add_dependencies(demo_tests clgl_app buffer_share copy_fallback texture_share)
