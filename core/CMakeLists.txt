# What lies below both the library and the layer.

# Error and Size are public, so they stand in the library's include tree. Forwarding only those headers
# keeps the rest of that tree out of reach.
foreach(header error.hpp export.hpp size.hpp)
  file(CONFIGURE OUTPUT base/clgl/${header} CONTENT "#include \"${PROJECT_SOURCE_DIR}/library/include/clgl/${header}\"\n")
endforeach()
add_library(clgl_base INTERFACE)
target_include_directories(clgl_base INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/base)
target_link_libraries(clgl_base INTERFACE fmt::fmt)

add_subdirectory(os)
add_subdirectory(gl)
add_subdirectory(cl)
add_subdirectory(external)
add_subdirectory(transfer)
