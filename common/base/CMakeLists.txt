# The few public types that every other part uses.
add_library(clgl_base INTERFACE)
target_include_directories(clgl_base INTERFACE include)
target_link_libraries(clgl_base INTERFACE fmt::fmt)
