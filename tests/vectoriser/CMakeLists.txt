# The layer comes first, as in the demo, so that the `texture` strategy runs on any driver.
clgl_add_test(vectoriser_test SOURCES accuracy_test.cpp demo_test.cpp exactness_test.cpp
              LIBRARIES clgl_layer clgl_scenes clgl_headless)
add_dependencies(vectoriser_test clgl_app)
target_compile_definitions(vectoriser_test PRIVATE SHADERS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/shaders")
set_source_files_properties(accuracy_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(shader_benchmark EXCLUDE_FROM_ALL benchmark.cpp)
target_link_libraries(shader_benchmark PRIVATE clgl_scenes clgl_headless)
