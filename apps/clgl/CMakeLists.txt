add_subdirectory(doctor)

add_executable(clgl_app
  main.cpp bench.cpp bench_chart.cpp bench_output.cpp compare.cpp compile.cpp compile_program.cpp
  devices.cpp doctor.cpp)
set_target_properties(clgl_app PROPERTIES OUTPUT_NAME clgl)
target_link_libraries(clgl_app PRIVATE clgl_demo clgl_doctor clgl_files CLI11::CLI11
                                       nlohmann_json::nlohmann_json)
if(LINUX)
  target_sources(clgl_app PRIVATE check.cpp exec.cpp)
  target_link_libraries(clgl_app PRIVATE clgl_bringup)
  # They are loaded at run time, and ./run.sh builds only this target.
  add_dependencies(clgl_app clgl_backends clgl_preload)
else()
  target_sources(clgl_app PRIVATE linux_only.cpp)
  set_target_properties(clgl_app PROPERTIES PDB_NAME clgl_app ARCHIVE_OUTPUT_NAME clgl_app) # The library is clgl too.
endif()
