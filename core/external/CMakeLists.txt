# One device allocation that both GL and OpenCL import. The library and the layer share it, so it links
# neither the OpenCL loader nor Vulkan's, which is opened at run time.
add_library(clgl_external STATIC external_memory.cpp external_device.cpp external_semaphore.cpp)
target_include_directories(clgl_external PUBLIC .)
target_link_libraries(clgl_external PUBLIC clgl_device_match)
if(LINUX)
  find_path(VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
  target_sources(clgl_external PRIVATE device_allocator_vulkan.cpp)
  target_include_directories(clgl_external PRIVATE ${VULKAN_HEADERS})
  target_link_libraries(clgl_external PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
else()
  target_sources(clgl_external PRIVATE device_allocator_none.cpp)
endif()
