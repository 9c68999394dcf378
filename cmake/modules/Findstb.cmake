include(${CMAKE_CURRENT_LIST_DIR}/PlainLibrary.cmake)
find_plain_library(stb stb_image.h)

# Debian has compiled stb. Elsewhere there are only the headers.
find_library(stb_LIBRARY stb)
if(stb_FOUND AND stb_LIBRARY)
  target_link_libraries(stb::stb INTERFACE ${stb_LIBRARY})
elseif(stb_FOUND AND NOT TARGET clgl_stb)
  file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_resize.h>
]])
  add_library(clgl_stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
  target_include_directories(clgl_stb SYSTEM PRIVATE ${stb_INCLUDE_DIR})
  target_link_libraries(stb::stb INTERFACE clgl_stb)
endif()
