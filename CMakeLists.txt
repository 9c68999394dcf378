cmake_minimum_required(VERSION 3.25)
project(clgl VERSION 0.2.0 LANGUAGES C CXX DESCRIPTION "OpenCL results on the screen through OpenGL, on any driver")

# Inside another project there are only the library and the layer; on macOS, only the library.
include(CMakeDependentOption)
cmake_dependent_option(CLGL_BUILD_APPS "Build the demo and its tools" ${PROJECT_IS_TOP_LEVEL} "LINUX OR WIN32" OFF)
option(CLGL_BUILD_TESTS "Build the tests" OFF)
option(CLGL_INSTALL "Install the library, its headers and its CMake package" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()
# One translation unit for each target builds several times as fast.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(CLGL_BUILD_APPS)
  # The build tree has the shape of an installed one, so programs find the layer the same way in both.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
  list(PREPEND CMAKE_INSTALL_RPATH $ORIGIN/../lib)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Glad.cmake)
include(cmake/System.cmake)

add_subdirectory(core)
add_subdirectory(library)

if(CLGL_BUILD_APPS OR (CLGL_INSTALL AND (LINUX OR WIN32)))
  add_subdirectory(layer)
elseif(LINUX OR WIN32)
  add_subdirectory(layer EXCLUDE_FROM_ALL) # Built only for a project that links clgl::layer.
endif()

if(CLGL_BUILD_APPS)
  add_subdirectory(common/files)
  add_subdirectory(common/window)
  add_subdirectory(common/scenes)
  add_subdirectory(common/demo)
  if(LINUX)
    add_subdirectory(bringup)
  endif()
  add_subdirectory(apps)
endif()

if(CLGL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(CLGL_INSTALL)
  include(cmake/Install.cmake)
endif()
if(CLGL_INSTALL AND CLGL_BUILD_APPS AND PROJECT_IS_TOP_LEVEL AND LINUX)
  include(cmake/Package.cmake)
endif()
