add_subdirectory(vectoriser)

# The installable library. Its users see only include/; clgl_gl and clgl_cl are hidden inside it.
add_library(clgl SHARED
  acquired.cpp devices.cpp interop.cpp khronos_memory.cpp picture_copier.cpp picture_drawer.cpp picture_ring.cpp
  kernel_arguments.cpp kernel_signature.cpp pixel_program.cpp probe.cpp program.cpp work_groups.cpp
  adopted.cpp batch.cpp ring.cpp session.cpp shared.cpp strategy_picker.cpp
  buffer_share.cpp copy_fallback.cpp external_share.cpp texture_share.cpp)
add_library(clgl::clgl ALIAS clgl)
set_target_properties(clgl PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                                      DEFINE_SYMBOL CLGL_BUILDING_LIBRARY)
target_include_directories(clgl PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(clgl PUBLIC OpenCL::OpenCL PRIVATE clgl_gl clgl_cl clgl_transfer clgl_vectoriser Threads::Threads)
target_compile_features(clgl INTERFACE cxx_std_17)
if(LINUX)
  target_link_options(clgl PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
clgl_embed(clgl include/clgl/pixels.h probe.cl)
if(LINUX)
  # Intel's, Mesa's and AMD's OpenCL look GL's functions up in the global scope, where toolkits do not put them.
  target_link_libraries(clgl PRIVATE OpenGL::GL)
  target_link_options(clgl PRIVATE LINKER:--no-as-needed)
endif()
