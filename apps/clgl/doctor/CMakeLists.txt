# Everything of `clgl doctor` but its options. See docs/troubleshooting.md.
add_library(clgl_doctor STATIC causes.cpp child.cpp diagnosis.cpp examination.cpp printout.cpp probes.cpp textures.cpp)
clgl_system_sources(clgl_doctor loader system)
target_include_directories(clgl_doctor PUBLIC .)
target_compile_definitions(clgl_doctor PRIVATE CLGL_VERSION="${PROJECT_VERSION}")
target_link_libraries(clgl_doctor PUBLIC nlohmann_json::nlohmann_json PRIVATE clgl_demo clgl_files clgl_os)
if(LINUX)
  target_link_libraries(clgl_doctor PRIVATE clgl_bringup ${CMAKE_DL_LIBS})
endif()
