add_executable(copy_fallback main.cpp)
target_link_libraries(copy_fallback PRIVATE clgl_demo)
