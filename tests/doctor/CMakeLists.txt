clgl_add_test(doctor_test SOURCES diagnosis_test.cpp doctor_test.cpp LIBRARIES clgl_doctor clgl_fault_environment)

add_library(bad-driver MODULE bad_driver.cpp)
set_target_properties(bad-driver PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/tests)
target_link_libraries(bad-driver PRIVATE clgl_base)
add_dependencies(doctor_test bad-driver clgl_app)
if(TARGET ze-test-driver)
  add_dependencies(doctor_test ze-test-driver)
endif()
