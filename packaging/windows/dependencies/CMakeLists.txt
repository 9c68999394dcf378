# Static MinGW builds of the libraries that Debian has only for Linux. scripts/windows-dependencies runs this.
cmake_minimum_required(VERSION 3.25)
project(clgl_dependencies LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "The unpacked source packages")

# Those that come with a CMake package. GoogleTest's source is part of libgtest-dev.
foreach(option GLFW_BUILD_DOCS GLFW_BUILD_EXAMPLES GLFW_BUILD_TESTS FMT_DOC FMT_TEST)
  set(${option} OFF CACHE BOOL "")
endforeach()
set(FMT_INSTALL ON CACHE BOOL "")
add_subdirectory(${SOURCES}/glfw3 glfw3)
add_subdirectory(${SOURCES}/fmtlib fmtlib)
add_subdirectory(/usr/src/googletest googletest)
foreach(target gtest gtest_main gmock gmock_main)
  target_compile_options(${target} PRIVATE -O0)
endforeach()

# This one must be a project of its own.
include(ExternalProject)
ExternalProject_Add(jpeg SOURCE_DIR ${SOURCES}/libjpeg-turbo BINARY_DIR jpeg INSTALL_COMMAND ""
  CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} --install-prefix ${CMAKE_INSTALL_PREFIX}
             -DCMAKE_C_FLAGS_RELEASE=-O2 -DWITH_SIMD=OFF -DENABLE_SHARED=OFF
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --target jpeg-static)
install(FILES ${PROJECT_BINARY_DIR}/jpeg/libjpeg.a TYPE LIB)
install(FILES ${SOURCES}/libjpeg-turbo/jpeglib.h ${SOURCES}/libjpeg-turbo/jerror.h ${SOURCES}/libjpeg-turbo/jmorecfg.h
              ${PROJECT_BINARY_DIR}/jpeg/jconfig.h TYPE INCLUDE)

# plain_library(NAME PACKAGE SOURCES glob... HEADERS glob... [INTO folder]): a library that needs no configuring.
function(plain_library name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" INTO "SOURCES;HEADERS")
  list(TRANSFORM arg_SOURCES PREPEND ${SOURCES}/${package}/)
  list(TRANSFORM arg_HEADERS PREPEND ${SOURCES}/${package}/)
  file(GLOB sources ${arg_SOURCES})
  file(GLOB headers ${arg_HEADERS})
  list(FILTER sources EXCLUDE REGEX "/src/dsp/(cost|enc|lossless_enc|ssim)[^/]*$|_(mips|msa|neon)[^/]*$") # WebP's unused parts
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PRIVATE ${SOURCES}/${package} ${SOURCES}/${package}/include)
  install(TARGETS ${name})
  install(FILES ${headers} DESTINATION include/${arg_INTO})
endfunction()

plain_library(deflate libdeflate SOURCES lib/*.c lib/x86/*.c HEADERS libdeflate.h)
plain_library(lcms2 lcms2 SOURCES src/*.c HEADERS include/lcms2.h)
plain_library(webp libwebp SOURCES src/dec/*.c src/dsp/*.c src/utils/*.c HEADERS src/webp/*.h INTO webp)
plain_library(webpdemux libwebp SOURCES src/demux/*.c)

plain_library(exif libexif SOURCES libexif/*.c libexif/*/*.c HEADERS libexif/exif*.h INTO libexif)
file(CONFIGURE OUTPUT exif/config.h CONTENT "#define GETTEXT_PACKAGE \"libexif\"\n")
file(CONFIGURE OUTPUT exif/libexif/_stdint.h CONTENT "#include <stdint.h>\n")
target_include_directories(exif PRIVATE ${PROJECT_BINARY_DIR}/exif)
install(FILES ${PROJECT_BINARY_DIR}/exif/libexif/_stdint.h DESTINATION include/libexif)

plain_library(imgui imgui SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/*.cpp
                                  backends/imgui_impl_glfw.cpp backends/imgui_impl_opengl3.cpp
              HEADERS *.h misc/cpp/*.h INTO imgui)
install(DIRECTORY ${SOURCES}/imgui/backends DESTINATION include/imgui FILES_MATCHING PATTERN *.h)
target_compile_options(imgui PRIVATE -O1)
target_link_libraries(imgui PRIVATE glfw)
