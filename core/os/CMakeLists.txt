# What differs between operating systems. Each header has one implementation for each of them.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
file(GLOB sources CONFIGURE_DEPENDS *_${system}.cpp)
if(NOT sources)
  return()
endif()
add_library(clgl_os STATIC ${sources})
# Included as "os/process.hpp".
target_include_directories(clgl_os PUBLIC ..)
target_link_libraries(clgl_os PUBLIC clgl_base Threads::Threads)
