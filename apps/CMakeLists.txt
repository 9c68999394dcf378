add_subdirectory(add)
add_subdirectory(clgl)
add_subdirectory(demo_aliases)
add_subdirectory(minimal)

# The samples know nothing of this project. Here the two that share get the layer, so they run on any driver.
foreach(sample texture_share buffer_share copy_fallback)
  add_subdirectory(${sample})
  set_target_properties(${sample}_sample PROPERTIES UNITY_BUILD OFF)
endforeach()
foreach(sample texture_share_sample buffer_share_sample)
  get_target_property(libraries ${sample} LINK_LIBRARIES)
  set_target_properties(${sample} PROPERTIES LINK_LIBRARIES "clgl_layer;${libraries}")
endforeach()
