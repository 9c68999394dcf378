find_package(X11 REQUIRED)

# The test program links the layer ahead of the loader, as the demo does.
clgl_add_test(
  layer_test
  SOURCES alias_test.cpp buffer_test.cpp context_test.cpp es_test.cpp exec_test.cpp fork_test.cpp image_test.cpp
          sync_test.cpp user_event_test.cpp wait_test.cpp gl_monitor.cpp
  LIBRARIES clgl_layer clgl_cl clgl_headless clgl_fault_environment OpenGL::EGL ${CMAKE_DL_LIBS})
add_dependencies(layer_test layer_client layer_device_client clgl_app)
target_compile_definitions(layer_test PRIVATE CL_USE_DEPRECATED_OPENCL_1_1_APIS=)

# Stands for other people's programs: it knows nothing of the layer.
add_executable(layer_client client.cpp)
target_include_directories(layer_client PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(layer_client PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(layer_client PRIVATE OpenGL::GLX OpenGL::OpenGL X11::X11 ${CMAKE_DL_LIBS})

add_executable(layer_device_client device_client.cpp)
target_compile_definitions(layer_device_client PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(layer_device_client PRIVATE OpenCL::OpenCL)

add_executable(layer_benchmark EXCLUDE_FROM_ALL benchmark.cpp)
target_link_libraries(layer_benchmark PRIVATE clgl_layer clgl_cl clgl_headless)
