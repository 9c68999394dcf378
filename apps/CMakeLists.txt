add_subdirectory(add)
add_subdirectory(clgl)
add_subdirectory(demo_aliases)
add_subdirectory(minimal)

# The samples know nothing of this project. Here the two that share get the layer, so they run on any driver.
foreach(sample texture_share buffer_share copy_fallback)
  add_subdirectory(${sample})
  set_target_properties(${sample}_sample PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(${sample}_sample PRIVATE clgl_program)
endforeach()
target_link_libraries(texture_share_sample PRIVATE clgl::layer)
target_link_libraries(buffer_share_sample PRIVATE clgl::layer)
