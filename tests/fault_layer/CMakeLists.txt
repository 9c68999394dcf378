# Above a sharing layer, this one plays another driver. profile.cpp lists the faults and the stacks.
add_library(clgl_fault_layer SHARED devices.cpp fault_layer.cpp memory.cpp profile.cpp sharing.cpp)
target_link_libraries(clgl_fault_layer PRIVATE clgl_layer_kit clgl_gl Threads::Threads)

add_library(importing-driver MODULE importing_driver.cpp)
target_link_libraries(importing-driver PRIVATE clgl_layer_kit clgl_gl Threads::Threads)
set_target_properties(importing-driver PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/tests)

# It is also preloaded into the linkers that PoCL starts, which a sanitizer would fail for their leaks.
add_library(gl-gpus MODULE gl_gpus.cpp profile.cpp)
target_include_directories(gl-gpus PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(gl-gpus PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_compile_options(gl-gpus PRIVATE -fno-sanitize=all)
target_link_options(gl-gpus PRIVATE -fno-sanitize=all)
target_link_libraries(gl-gpus PRIVATE clgl_base ${CMAKE_DL_LIBS})
set_target_properties(gl-gpus PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/tests)

# A second instance of the sharing layer, to be part of the driver while the first stays in the program.
set(driver_sharing ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/tests/driver-sharing.so)
add_custom_command(OUTPUT ${driver_sharing} DEPENDS clgl_layer
                   COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:clgl_layer> ${driver_sharing})
add_custom_target(driver-sharing DEPENDS ${driver_sharing})

add_library(clgl_fault_environment INTERFACE)
target_include_directories(clgl_fault_environment INTERFACE .)
target_link_libraries(clgl_fault_environment INTERFACE clgl_test_support)
add_dependencies(clgl_fault_environment clgl_fault_layer clgl_layer driver-sharing gl-gpus importing-driver)
