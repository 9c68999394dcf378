# Needs nothing of LLVM to build: it runs Clang and opt as programs, where they are installed.
add_library(clgl_vectoriser STATIC)
target_include_directories(clgl_vectoriser PUBLIC ..)
target_link_libraries(clgl_vectoriser PUBLIC clgl_cl Threads::Threads)
if(NOT LINUX)
  target_sources(clgl_vectoriser PRIVATE absent.cpp)
  return()
endif()

set(sources cache.cpp column_loop.cpp ir.cpp lane_loops.cpp linking.cpp pipeline.cpp regions.cpp small_arrays.cpp
            survey.cpp tools.cpp vector_code.cpp vectoriser.cpp)
set(builtins common.cl conversions.cl driver.cl geometric.cl maths.cl prelude.cl support.ll)
list(TRANSFORM builtins PREPEND builtins/)
target_sources(clgl_vectoriser PRIVATE ${sources})
target_link_libraries(clgl_vectoriser PRIVATE clgl_os)
clgl_embed(clgl_vectoriser ${builtins})

# What another version of these files has cached is not used.
set(hash "")
foreach(file IN LISTS sources builtins ITEMS linking.hpp row_loop.hpp)
  file(SHA1 ${CMAKE_CURRENT_SOURCE_DIR}/${file} part)
  string(SHA1 hash "${hash}${part}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
target_compile_definitions(clgl_vectoriser PRIVATE CLGL_VECTORISER_HASH="${hash}")
