# Above the sharing layer, this one plays a driver whose own sharing is faulty.
add_library(clgl_fault_layer SHARED fault_layer.cpp)
target_link_libraries(clgl_fault_layer PRIVATE clgl_layer_kit Threads::Threads)

add_library(clgl_fault_environment INTERFACE)
target_include_directories(clgl_fault_environment INTERFACE .)
target_link_libraries(clgl_fault_environment INTERFACE clgl_test_support)
add_dependencies(clgl_fault_environment clgl_fault_layer clgl_layer)
