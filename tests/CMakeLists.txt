find_package(GTest REQUIRED)
if(NOT MSVC)
  add_compile_options(-O0) # Tests spend their time in the drivers, and this way they build in half the time.
endif()
add_subdirectory(support)

# clgl_add_test(NAME SOURCES ... LIBRARIES ...): one GoogleTest program, which is one CTest test.
function(clgl_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE clgl_test_support GTest::gmock GTest::gtest_main ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

add_subdirectory(library)
if(WIN32)
  return() # scripts/test-windows points the Linux build's other tests at the Windows programs.
endif()
add_subdirectory(bringup)
add_subdirectory(demo)
add_subdirectory(tools)
add_subdirectory(fault_layer)
add_subdirectory(layer)
add_subdirectory(doctor)
add_subdirectory(drivers)
add_subdirectory(samples)
add_subdirectory(vectoriser)
