# Builds inside clgl's tree, or by itself wherever you copy it.
cmake_minimum_required(VERSION 3.25)
project(minimal LANGUAGES CXX)

set(CLGL_REPOSITORY "" CACHE STRING "A git URL to build clgl from, in place of an installed clgl")
if(CLGL_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(clgl GIT_REPOSITORY ${CLGL_REPOSITORY} GIT_TAG HEAD)
  FetchContent_MakeAvailable(clgl)
elseif(NOT TARGET clgl::clgl)
  find_package(clgl 0.1 REQUIRED)
endif()
find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(minimal minimal.cpp)
target_compile_features(minimal PRIVATE cxx_std_20)
target_link_libraries(minimal PRIVATE clgl::clgl glfw OpenGL::GL)
