# The library, through its public API.
clgl_add_test(library_tests SOURCES fixture.cpp adopted_test.cpp api_test.cpp gl_state_test.cpp model_test.cpp program_test.cpp
                      slip_test.cpp stale_frame_test.cpp
              LIBRARIES clgl_demo)

if(WIN32)
  return()
endif()

# Mesa's overrides reach the paths that other GL drivers take.
function(add_library_test_on name)
  add_test(NAME library_tests_${name} COMMAND library_tests --gtest_brief=1 --gtest_filter=Adopted.*:Model.*:GlState.*:Slip.CopyTo*)
  set_tests_properties(library_tests_${name} PROPERTIES ENVIRONMENT "${ARGN}" TIMEOUT 600 DEPENDS library_tests)
endfunction()
add_library_test_on(bare_gl_3_3 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
  "MESA_EXTENSION_OVERRIDE=-GL_ARB_buffer_storage -GL_ARB_compute_shader -GL_ARB_copy_image -GL_EXT_memory_object")
add_library_test_on(a_compatibility_profile MESA_GL_VERSION_OVERRIDE=4.5COMPAT)
add_library_test_on(a_gpu_renderer force_gl_renderer=GPU)
add_library_test_on(a_gpu_with_glsl_4_10 force_gl_renderer=GPU MESA_GLSL_VERSION_OVERRIDE=410)

# A driver that shares by itself, with and without cl_khr_gl_event.
foreach(fault none no-gl-event)
  add_library_test_on(native_${fault} CLGL_FAULT=${fault}
                      "OPENCL_LAYERS=$<TARGET_FILE:clgl_layer>:$<TARGET_FILE:clgl_fault_layer>")
endforeach()

add_executable(library_benchmark EXCLUDE_FROM_ALL benchmark.cpp)
target_link_libraries(library_benchmark PRIVATE clgl_demo)
