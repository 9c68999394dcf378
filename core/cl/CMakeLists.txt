# Matches devices to GL contexts. The layer uses it too, so it calls through icd.hpp and links no loader.
add_library(clgl_device_match STATIC device_match.cpp known_defects.cpp)
target_include_directories(clgl_device_match PUBLIC .)
target_include_directories(clgl_device_match SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
target_link_libraries(clgl_device_match PUBLIC clgl_gl)
target_compile_definitions(clgl_device_match PUBLIC CL_TARGET_OPENCL_VERSION=300)

# OpenCL devices, programs and error names.
add_library(clgl_cl STATIC cl_devices.cpp cl_errors.cpp cl_program.cpp cl_tokens.cpp cl_spirv.cpp kernel_cache.cpp loader_table.cpp)
target_include_directories(clgl_cl PUBLIC .)
target_link_libraries(clgl_cl PUBLIC clgl_base clgl_device_match OpenCL::OpenCL)
target_compile_definitions(clgl_cl PUBLIC CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_2_APIS=)
