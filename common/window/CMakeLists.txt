# GL contexts of our own, which the library never needs.
add_library(clgl_headless STATIC headless_context.cpp)
target_include_directories(clgl_headless PUBLIC .)
target_link_libraries(clgl_headless PUBLIC clgl_gl PRIVATE OpenGL::EGL)

add_library(clgl_window STATIC window.cpp)
target_include_directories(clgl_window PUBLIC .)
target_link_libraries(clgl_window PUBLIC clgl_gl PRIVATE glfw)
