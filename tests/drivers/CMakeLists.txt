# The programs on drivers that this machine does not have, which the fault layer imitates.
clgl_add_test(driver_tests
  SOURCES cache_test.cpp fault_test.cpp loader_test.cpp stack_test.cpp ../demo/render.cpp
  LIBRARIES clgl_fault_environment clgl_files nlohmann_json::nlohmann_json)
target_include_directories(driver_tests PRIVATE ../demo)
add_dependencies(driver_tests clgl_app old-loader)

# Like the loader of ROCm 6.1, it has no symbol version past OPENCL_2.2. The real loader does its work.
add_library(old-loader SHARED old_loader.c)
set_target_properties(old-loader PROPERTIES OUTPUT_NAME OpenCL SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/tests/old-loader)
target_link_options(old-loader PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/old_loader.map
                    LINKER:--auxiliary=${OpenCL_LIBRARY})

# The library's waits, maps and fences, on devices where leaving one out shows.
clgl_add_test(session_tests SOURCES choice_test.cpp ordering_test.cpp ../library/fixture.cpp LIBRARIES clgl_demo clgl_fault_environment)
target_include_directories(session_tests PRIVATE ../library)
function(add_test_on_driver program filter faults)
  add_test(NAME ${program}_on_${faults} COMMAND ${program} --gtest_brief=1 --gtest_filter=${filter})
  set(layers ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/tests/driver-sharing.so:$<TARGET_FILE:clgl_fault_layer>)
  set_tests_properties(${program}_on_${faults} PROPERTIES ENVIRONMENT "OPENCL_LAYERS=${layers};CLGL_FAULT=${faults};${ARGN}"
                       TIMEOUT 600)
endfunction()
add_test_on_driver(session_tests Ordering.* slow,no-gl-event)
add_test_on_driver(session_tests Ordering.* slow,no-gl-event,discrete,padded-pitch)
add_test_on_driver(session_tests Ordering.* slow,no-sharing,discrete,padded-pitch,no-pinning)
add_test_on_driver(session_tests Ordering.* neo-23.43,slow LD_PRELOAD=$<TARGET_FILE:gl-gpus>)
add_test_on_driver(session_tests Choice.* gpu,out-of-memory)
add_test_on_driver(library_tests Adopted.*:Model.* no-sharing,discrete,padded-pitch,no-pinning)

# External memory, which Mesa's software Vulkan driver exports, and llvmpipe and PoCL import. As a GPU, llvmpipe
# gets the copies by shader; as itself, those by pixel transfer.
function(add_test_on_imported_memory name program filter)
  add_test(NAME ${program}_on_${name} COMMAND ${program} --gtest_brief=1 --gtest_filter=${filter})
  set_tests_properties(${program}_on_${name} PROPERTIES TIMEOUT 600
                       ENVIRONMENT "OPENCL_LAYERS=$<TARGET_FILE:importing-driver>;CLGL_TEST_IMPORTS=1;${ARGN}")
endfunction()
add_test_on_imported_memory(imported_memory library_tests Adopted.*:Model.*:GlState.*:StaleFrames.* force_gl_renderer=GPU)
add_test_on_imported_memory(imported_memory layer_test -Exec.*:*ManyCreations* force_gl_renderer=GPU)
add_test_on_imported_memory(imported_memory_without_shaders library_tests Adopted.*)
