# Builds wherever you copy this folder: cmake -S . -B b && cmake --build b
cmake_minimum_required(VERSION 3.20)
project(texture_share_sample LANGUAGES C CXX)

find_package(OpenCL REQUIRED)
find_package(OpenGL REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
find_program(GLAD_PROGRAM glad REQUIRED) # glad 2: Debian's python3-glad, or `pip install glad2`

set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/src/gl.c ${generated}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions=
          --out-path ${generated} c
  VERBATIM)

# One more file holds stb's code and the kernel, so that the program runs from any directory.
file(READ aurora.cl kernel)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS aurora.cl)
file(CONFIGURE OUTPUT ${generated}/embedded.cpp @ONLY CONTENT [[
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
const char* aurora_source = R"kernel(@kernel@)kernel";
]])

add_executable(${PROJECT_NAME} texture_share.cpp ${generated}/embedded.cpp ${generated}/src/gl.c)
target_compile_features(${PROJECT_NAME} PRIVATE cxx_std_20)
target_compile_definitions(${PROJECT_NAME} PRIVATE CL_TARGET_OPENCL_VERSION=120 _CRT_SECURE_NO_WARNINGS)
target_include_directories(${PROJECT_NAME} SYSTEM PRIVATE ${generated}/include ${STB_INCLUDE_DIR})
target_link_libraries(${PROJECT_NAME} PRIVATE OpenCL::OpenCL glfw OpenGL::GL)
if(NOT WIN32)
  # Intel's, AMD's and Mesa's OpenCL look GL's functions up in the program, so these must stay linked.
  find_package(OpenGL REQUIRED COMPONENTS EGL)
  target_link_libraries(${PROJECT_NAME} PRIVATE OpenGL::EGL)
  target_link_options(${PROJECT_NAME} PRIVATE LINKER:--no-as-needed)
endif()
