add_executable(clgl_app main.cpp bench.cpp bench_chart.cpp bench_output.cpp devices.cpp)
set_target_properties(clgl_app PROPERTIES OUTPUT_NAME clgl)
target_link_libraries(clgl_app PRIVATE clgl_demo CLI11::CLI11 nlohmann_json::nlohmann_json)

target_sources(clgl_app PRIVATE check.cpp)
target_link_libraries(clgl_app PRIVATE clgl_bringup clgl_files)
add_dependencies(clgl_app clgl_backends)
target_sources(clgl_app PRIVATE compare.cpp compile.cpp compile_program.cpp)
target_sources(clgl_app PRIVATE exec.cpp)
if(TARGET clgl_layer)
  # They are loaded at run time, and ./run.sh builds only this target.
  add_dependencies(clgl_app clgl_layer clgl_preload)
endif()
