# Everything of `clgl doctor` but its options. See docs/troubleshooting.md.
add_library(clgl_doctor STATIC child.cpp diagnosis.cpp examination.cpp loader.cpp printout.cpp probes.cpp textures.cpp)
target_include_directories(clgl_doctor PUBLIC .)
target_compile_definitions(clgl_doctor PRIVATE CLGL_VERSION="${PROJECT_VERSION}")
target_link_libraries(clgl_doctor PUBLIC nlohmann_json::nlohmann_json PRIVATE clgl_bringup clgl_demo clgl_files ${CMAKE_DL_LIBS})
