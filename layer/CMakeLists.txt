# What any layer needs. The tests build one more.
add_library(clgl_layer_kit OBJECT kit/loader_interface.cpp)
target_include_directories(clgl_layer_kit PUBLIC kit ../core/cl ${OpenCL_INCLUDE_DIRS})
target_link_libraries(clgl_layer_kit PUBLIC clgl_base)
set_target_properties(clgl_layer_kit PROPERTIES CXX_VISIBILITY_PRESET default) # kit/exports.* choose.
target_compile_definitions(clgl_layer_kit PUBLIC CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_1_APIS=
                                                 CL_USE_DEPRECATED_OPENCL_1_2_APIS=)

# cl_khr_gl_sharing for any driver. It sits below the OpenCL API, so it does not link the loader.
add_library(clgl_layer SHARED
  commands.cpp context.cpp context_lifetime.cpp copies.cpp devices.cpp events.cpp extensions.cpp gl_properties.cpp
  handover.cpp kernels.cpp memory.cpp shared_object.cpp user_events.cpp visible_devices.cpp entry/hooks.cpp
  gl/es_functions.cpp gl/gl_worker.cpp gl/program_context.cpp)
clgl_system_sources(clgl_layer threads entry/interposer gl/private_context)
target_include_directories(clgl_layer PRIVATE . entry gl)
target_link_libraries(clgl_layer PRIVATE clgl_layer_kit clgl_device_match clgl_transfer Threads::Threads)

# For programs. They never call the layer by name, so the linker is told below to keep it.
add_library(clgl_layer_first INTERFACE)
add_library(clgl::layer ALIAS clgl_layer_first)
target_link_libraries(clgl_layer_first INTERFACE clgl_layer OpenCL::OpenCL)
set_target_properties(clgl_layer_first PROPERTIES EXPORT_NAME layer)
set_target_properties(clgl_layer PROPERTIES EXPORT_NAME layer_library)

if(CLGL_INSTALL)
  install(TARGETS clgl_layer clgl_layer_first EXPORT clgl RUNTIME DESTINATION bin LIBRARY DESTINATION lib
          ARCHIVE DESTINATION lib)
endif()

if(WIN32)
  target_sources(clgl_layer PRIVATE entry/wine_callbacks.cpp kit/exports.def)
  target_link_libraries(clgl_layer PRIVATE OpenGL::GL)
  target_compile_definitions(clgl_layer PRIVATE CLGL_LIBRARY_FILE="$<TARGET_FILE_NAME:clgl>")
  target_link_options(clgl_layer_first INTERFACE "$<IF:$<BOOL:${MSVC}>,/INCLUDE:clInitLayer,-uclInitLayer>")
  return()
endif()

find_package(X11 REQUIRED)
target_sources(clgl_layer PRIVATE gl/private_context_egl.cpp gl/private_context_glx.cpp)
target_link_libraries(clgl_layer PRIVATE OpenGL::EGL OpenGL::GLX X11::X11 ${CMAKE_DL_LIBS})
set_source_files_properties(gl/private_context_egl.cpp gl/private_context_glx.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A layer's threads and callbacks may outlast the loader that opened it, so it is never unloaded.
target_link_options(clgl_layer_kit INTERFACE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/kit/exports.map
                    LINKER:-Bsymbolic LINKER:-z,nodelete)
# The first library on a link line gets the calls, so the layer puts itself at the very front.
target_link_options(clgl_layer_first INTERFACE
                    LINKER:--push-state,--no-as-needed,$<TARGET_LINKER_FILE:$<TARGET_NAME:clgl_layer>>,--pop-state)

# For `clgl exec`. Its dlsym needs a tail call in every kind of build, and runs before any sanitizer can.
add_library(clgl_preload MODULE entry/preload_linux.cpp)
target_include_directories(clgl_preload PRIVATE ../library/include ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(clgl_preload PRIVATE CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_1_APIS=)
target_compile_options(clgl_preload PRIVATE -O2 -fno-exceptions -fno-sanitize=all)
target_link_options(clgl_preload PRIVATE -fno-sanitize=all LINKER:--as-needed LINKER:-Bsymbolic)
target_link_libraries(clgl_preload PRIVATE ${CMAKE_DL_LIBS})

if(CLGL_INSTALL)
  install(TARGETS clgl_preload LIBRARY DESTINATION lib)
endif()
