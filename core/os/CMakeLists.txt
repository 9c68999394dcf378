# What differs between operating systems. Each header has one implementation for each of them.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/process_${system}.cpp)
  return()
endif()
add_library(clgl_os STATIC process_${system}.cpp)
# Included as "os/process.hpp".
target_include_directories(clgl_os PUBLIC ..)
target_link_libraries(clgl_os PUBLIC clgl_base Threads::Threads)
