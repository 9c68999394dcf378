add_executable(buffer_share main.cpp)
target_link_libraries(buffer_share PRIVATE clgl_demo)
