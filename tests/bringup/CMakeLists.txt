clgl_add_test(bringup_test SOURCES check_test.cpp LIBRARIES clgl_bringup clgl_files)
add_dependencies(bringup_test clgl_app)

set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/tests)
file(MAKE_DIRECTORY ${folder})

function(add_bringup_module name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${folder})
  target_link_libraries(${name} PRIVATE clgl_bringup)
  add_dependencies(bringup_test ${name})
endfunction()

if(TARGET clgl_hal_host)
  clgl_host_kernels(${folder}/ladder-without-barriers.so ${CMAKE_CURRENT_SOURCE_DIR}/without_barriers.cl
                    ${PROJECT_SOURCE_DIR}/bringup/ladder/ladder.cl)
  add_bringup_module(hal-faulty faulty_backend.cpp ${folder}/ladder-without-barriers.so)
endif()

if(TARGET clgl_hal_host AND TARGET clgl_hal_level_zero)
  add_bringup_module(ze-test-driver test_driver.cpp test_driver_tables.cpp)
  target_include_directories(ze-test-driver SYSTEM PRIVATE ${CLGL_ZE_HEADERS})
  # Its blanket signatures would clash with the header's.
  set_source_files_properties(test_driver_tables.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
