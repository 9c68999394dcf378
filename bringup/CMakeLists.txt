# The device HAL, its back ends, and the ladder that `clgl check` climbs. See docs/bringup.md.
set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/clgl)
set(kernels ${CMAKE_CURRENT_SOURCE_DIR}/ladder/ladder.cl)
file(MAKE_DIRECTORY ${folder})

add_library(clgl_hal INTERFACE)
target_include_directories(clgl_hal INTERFACE include)
target_link_libraries(clgl_hal INTERFACE clgl_base ${CMAKE_DL_LIBS})
install(FILES include/clgl/hal.hpp DESTINATION include/clgl)

add_library(clgl_bringup STATIC ladder/backends.cpp ladder/ladder.cpp)
target_include_directories(clgl_bringup PUBLIC ladder)
target_link_libraries(clgl_bringup PUBLIC clgl_hal)

# Building this builds whatever `clgl check` loads at run time.
add_custom_target(clgl_backends ALL)

# add_backend(API KERNEL_FILE SOURCE...): hal-API.so, and the form of the kernels that it loads.
function(add_backend api kernel_file)
  string(MAKE_C_IDENTIFIER clgl_hal_${api} target)
  add_library(${target} MODULE ${ARGN} ${folder}/${kernel_file})
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME hal-${api} LIBRARY_OUTPUT_DIRECTORY ${folder})
  target_link_libraries(${target} PRIVATE clgl_hal)
  add_dependencies(clgl_backends ${target})
  install(TARGETS ${target} LIBRARY DESTINATION lib/clgl)
  install(FILES ${folder}/${kernel_file} DESTINATION lib/clgl)
endfunction()

# clgl_host_kernels(OUTPUT.so SOURCE.cl [DEPENDENCY...]). A missing built-in function fails the link.
function(clgl_host_kernels output source)
  set(host ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/host)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CLGL_CLANG} -cl-std=clc++2021 -O3 -Wall -fPIC -shared -Wl,-z,defs "-DKERNELS=\"${source}\""
            ${host}/kernel_entries.clcpp -o ${output}
    DEPENDS ${source} ${host}/kernel_entries.clcpp ${host}/kernel_abi.hpp ${ARGN}
    VERBATIM)
endfunction()

add_custom_command(
  OUTPUT ${folder}/ladder.cl
  COMMAND ${CMAKE_COMMAND} -E copy ${kernels} ${folder}/ladder.cl
  DEPENDS ${kernels}
  VERBATIM)
add_backend(opencl ladder.cl opencl/opencl.cpp)
target_link_libraries(clgl_hal_opencl PRIVATE clgl_cl)

find_program(CLGL_CLANG clang-15)
find_package(boost_context CONFIG QUIET)
find_package(TBB CONFIG QUIET)
if(CLGL_CLANG AND boost_context_FOUND AND TBB_FOUND)
  clgl_host_kernels(${folder}/ladder.so ${kernels})
  add_backend(host ladder.so host/host.cpp host/work_group.cpp)
  target_link_libraries(clgl_hal_host PRIVATE Boost::context TBB::tbb)
  # AddressSanitizer cannot follow Boost's stack switches, so it stays out of the one file that makes them.
  set_source_files_properties(host/work_group.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=address)
else()
  message(STATUS "No host back end for `clgl check`: it needs clang-15, Boost.Context and oneTBB")
endif()

find_program(CLGL_LLVM_SPIRV llvm-spirv-15)
find_program(CLGL_SPIRV_VAL spirv-val)
find_library(CLGL_ZE_LOADER ze_loader)
find_path(CLGL_ZE_HEADERS level_zero/ze_api.h)
if(CLGL_CLANG AND CLGL_LLVM_SPIRV AND CLGL_SPIRV_VAL AND CLGL_ZE_LOADER AND CLGL_ZE_HEADERS)
  # Unoptimised, because the driver optimises, and LLVM's passes make constructs that SPIR-V lacks.
  add_custom_command(
    OUTPUT ${folder}/ladder.spv
    COMMAND ${CLGL_CLANG} -cl-std=CL1.2 --target=spir64 -O1 -Xclang -disable-llvm-passes -emit-llvm -c ${kernels} -o ladder.bc
    COMMAND ${CLGL_LLVM_SPIRV} --spirv-max-version=1.2 ladder.bc -o ladder.spv
    COMMAND ${CLGL_SPIRV_VAL} --target-env opencl2.2 ladder.spv
    COMMAND ${CMAKE_COMMAND} -E copy ladder.spv ${folder}/ladder.spv
    DEPENDS ${kernels}
    VERBATIM)
  add_backend(level-zero ladder.spv level_zero/level_zero.cpp level_zero/ze_devices.cpp)
  target_include_directories(clgl_hal_level_zero SYSTEM PRIVATE ${CLGL_ZE_HEADERS})
  target_link_libraries(clgl_hal_level_zero PRIVATE ${CLGL_ZE_LOADER})
else()
  message(STATUS "No level-zero back end for `clgl check`: it needs libze-dev, clang-15, llvm-spirv-15 and spirv-val")
endif()
