# A user's project that links the layer, for scripts/check-install.
cmake_minimum_required(VERSION 3.25)
project(linked LANGUAGES CXX)

if(FETCHCONTENT_SOURCE_DIR_CLGL)
  include(FetchContent)
  FetchContent_Declare(clgl SOURCE_DIR ${FETCHCONTENT_SOURCE_DIR_CLGL})
  FetchContent_MakeAvailable(clgl)
else()
  find_package(clgl REQUIRED)
endif()
find_package(OpenCL REQUIRED)
find_package(OpenGL REQUIRED)
find_package(X11 REQUIRED)

add_executable(client ../client.cpp)
target_compile_definitions(client PRIVATE CL_TARGET_OPENCL_VERSION=120 LINKS_OPENCL)
# The loader stands first on purpose: the layer must work whatever the order.
target_link_libraries(client PRIVATE ${OpenCL_LIBRARIES} clgl::layer OpenGL::GLX OpenGL::OpenGL X11::X11)
