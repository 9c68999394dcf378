# GL contexts of our own, which the library never needs.
add_library(clgl_window STATIC window.cpp)
clgl_system_sources(clgl_window pending_quit)
target_include_directories(clgl_window PUBLIC .)
target_link_libraries(clgl_window PUBLIC clgl_gl PRIVATE glfw)

add_library(clgl_headless STATIC)
clgl_system_sources(clgl_headless headless_context)
target_include_directories(clgl_headless PUBLIC .)
target_link_libraries(clgl_headless PUBLIC clgl_gl)

if(LINUX)
  find_package(X11 REQUIRED)
  target_link_libraries(clgl_window PRIVATE X11::X11 ${CMAKE_DL_LIBS})
  target_link_libraries(clgl_headless PRIVATE OpenGL::EGL)
else()
  target_link_libraries(clgl_headless PRIVATE clgl_window)
endif()
