# For the Find modules here. Debian 12 and vcpkg describe these libraries differently, or not at all, but
# both put a header and a library where CMake looks.
include(FindPackageHandleStandardArgs)

# find_plain_library(PACKAGE HEADER LIBRARY...) defines the target PACKAGE::PACKAGE.
macro(find_plain_library package header)
  find_path(${package}_INCLUDE_DIR ${header} PATH_SUFFIXES ${package})
  set(${package}_variables)
  set(${package}_LIBRARIES)
  foreach(library ${ARGN})
    find_library(${package}_${library}_LIBRARY NAMES ${library} lib${library})
    list(APPEND ${package}_variables ${package}_${library}_LIBRARY)
    list(APPEND ${package}_LIBRARIES ${${package}_${library}_LIBRARY})
  endforeach()
  find_package_handle_standard_args(${package} REQUIRED_VARS ${package}_INCLUDE_DIR ${${package}_variables})
  if(${package}_FOUND AND NOT TARGET ${package}::${package})
    add_library(${package}::${package} INTERFACE IMPORTED)
    target_include_directories(${package}::${package} INTERFACE ${${package}_INCLUDE_DIR})
    target_link_libraries(${package}::${package} INTERFACE ${${package}_LIBRARIES})
  endif()
endmacro()
