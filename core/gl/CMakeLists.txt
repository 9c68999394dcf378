# GL objects, and the binding to whichever context is current. No OpenCL and no window toolkit.
add_library(clgl_gl STATIC gl_api.cpp gl_objects.cpp gl_picture.cpp gl_state.cpp shader_copier.cpp)
target_include_directories(clgl_gl PUBLIC .)
target_link_libraries(clgl_gl PUBLIC clgl_base clgl_glad)
if(WIN32)
  target_sources(clgl_gl PRIVATE binding_wgl.cpp)
  target_link_libraries(clgl_gl PRIVATE OpenGL::GL)
elseif(APPLE)
  target_sources(clgl_gl PRIVATE binding_cgl.cpp)
  target_link_libraries(clgl_gl PRIVATE OpenGL::GL)
else()
  target_sources(clgl_gl PRIVATE binding_egl.cpp binding_glx.cpp)
  target_link_libraries(clgl_gl PRIVATE OpenGL::EGL OpenGL::GLX)
endif()
# Window-system headers define macros such as None and Status, which must not reach other files.
set_source_files_properties(binding_cgl.cpp binding_egl.cpp binding_glx.cpp binding_wgl.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
