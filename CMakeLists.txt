cmake_minimum_required(VERSION 3.25)
project(clgl VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "OpenCL results on the screen through OpenGL, on any driver")

option(CLGL_BUILD_APPS "Build the demo and its tools, not only the library" ${PROJECT_IS_TOP_LEVEL})
option(CLGL_BUILD_TESTS "Build the tests" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# The build tree has the shape of an installed one, so programs find the layer the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Glad.cmake)
if(NOT MSVC)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wno-missing-field-initializers>")
endif()

add_subdirectory(common/base)
add_subdirectory(common/gl)
add_subdirectory(common/cl)

if(CLGL_BUILD_APPS)
  add_subdirectory(common/files)
  add_subdirectory(apps/clgl)
endif()

if(CLGL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
