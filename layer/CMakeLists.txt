# What any layer needs. The tests build one more.
add_library(clgl_layer_kit OBJECT kit/loader_interface.cpp)
target_include_directories(clgl_layer_kit PUBLIC kit ../core/cl ${OpenCL_INCLUDE_DIRS})
target_link_libraries(clgl_layer_kit PUBLIC clgl_base)
target_compile_definitions(clgl_layer_kit PUBLIC CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_1_APIS=
                                                 CL_USE_DEPRECATED_OPENCL_1_2_APIS=)
# A layer's threads and callbacks may outlast the loader that opened it, so it is never unloaded.
target_link_options(clgl_layer_kit INTERFACE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/kit/exports.map
                    LINKER:-Bsymbolic LINKER:-z,nodelete)

# cl_khr_gl_sharing for any driver. It sits below the OpenCL API, so it does not link the loader.
find_package(X11 REQUIRED)
add_library(clgl_layer SHARED
  commands.cpp context.cpp copies.cpp devices.cpp events.cpp extensions.cpp gl_properties.cpp handover.cpp kernels.cpp
  memory.cpp shared_object.cpp user_events.cpp visible_devices.cpp entry/hooks.cpp gl/gl_worker.cpp
  gl/program_context.cpp gl/private_context_egl.cpp gl/private_context_glx.cpp)
clgl_system_sources(clgl_layer threads entry/interposer gl/private_context)
target_include_directories(clgl_layer PRIVATE . entry gl)
target_link_libraries(clgl_layer PRIVATE clgl_layer_kit clgl_device_match clgl_transfer OpenGL::EGL OpenGL::GLX X11::X11
                                         Threads::Threads ${CMAKE_DL_LIBS})
set_source_files_properties(gl/private_context_egl.cpp gl/private_context_glx.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# For programs. The first library on a link line gets the calls, so the layer puts itself at the very front.
add_library(clgl_layer_first INTERFACE)
add_library(clgl::layer ALIAS clgl_layer_first)
target_link_libraries(clgl_layer_first INTERFACE clgl_layer OpenCL::OpenCL)
target_link_options(clgl_layer_first INTERFACE
                    LINKER:--push-state,--no-as-needed,$<TARGET_LINKER_FILE:$<TARGET_NAME:clgl_layer>>,--pop-state)
set_target_properties(clgl_layer_first PROPERTIES EXPORT_NAME layer)
set_target_properties(clgl_layer PROPERTIES EXPORT_NAME layer_library)

# For `clgl exec`. Its dlsym needs a tail call in every kind of build, and runs before any sanitizer can.
add_library(clgl_preload MODULE entry/preload_linux.cpp)
target_include_directories(clgl_preload PRIVATE ../library/include ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(clgl_preload PRIVATE CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_1_APIS=)
target_compile_options(clgl_preload PRIVATE -O2 -fno-exceptions -fno-sanitize=all)
target_link_options(clgl_preload PRIVATE -fno-sanitize=all LINKER:--as-needed LINKER:-Bsymbolic)
target_link_libraries(clgl_preload PRIVATE ${CMAKE_DL_LIBS})

if(CLGL_INSTALL)
  install(TARGETS clgl_layer clgl_layer_first EXPORT clgl LIBRARY DESTINATION lib)
  install(TARGETS clgl_preload LIBRARY DESTINATION lib)
endif()
