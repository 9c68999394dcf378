# One device allocation that both GL and OpenCL import. The `external` strategy and the layer share
# it, so it links neither the OpenCL loader nor Vulkan's, which is opened at run time.
find_path(VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
add_library(clgl_external STATIC device_allocator.cpp external_buffer.cpp)
target_include_directories(clgl_external PUBLIC . PRIVATE ${VULKAN_HEADERS})
target_include_directories(clgl_external SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
target_link_libraries(clgl_external PUBLIC clgl_gl PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(clgl_external PUBLIC CL_TARGET_OPENCL_VERSION=300)
