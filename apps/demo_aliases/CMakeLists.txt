# texture_share, buffer_share and copy_fallback: the demo, opened on the strategy that the name starts with.
foreach(program texture_share buffer_share copy_fallback)
  string(REGEX MATCH "^[a-z]+" strategy ${program})
  add_executable(${program} main.cpp)
  target_compile_definitions(${program} PRIVATE CLGL_STRATEGY="${strategy}")
  target_link_libraries(${program} PRIVATE clgl_demo)
endforeach()
