# Copies any GL texture, renderbuffer or buffer to OpenCL and back, for the library and the layer.
add_library(clgl_transfer STATIC buffer_store.cpp device_transfer.cpp formats.cpp gl_store.cpp host_transfer.cpp
                                 renderbuffer_store.cpp texture_store.cpp texture_target.cpp transfer.cpp)
if(LINUX)
  target_sources(clgl_transfer PRIVATE huge_pages_linux.cpp)
else()
  target_sources(clgl_transfer PRIVATE huge_pages_none.cpp)
endif()
target_include_directories(clgl_transfer PUBLIC .)
target_link_libraries(clgl_transfer PUBLIC clgl_external)
