add_executable(texture_share main.cpp)
target_link_libraries(texture_share PRIVATE clgl_demo)
