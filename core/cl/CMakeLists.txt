# OpenCL devices, programs and error names. No OpenGL.
add_library(clgl_cl STATIC cl_devices.cpp cl_errors.cpp cl_program.cpp)
target_include_directories(clgl_cl PUBLIC .)
target_link_libraries(clgl_cl PUBLIC clgl_base OpenCL::OpenCL)
target_compile_definitions(clgl_cl PUBLIC CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_2_APIS=)
