# What `cmake --install` puts where; the layer and the bring-up back ends have rules of their own.
# The folders are fixed, because the programs look in ../lib. So the installed tree can be moved.
include(CMakePackageConfigHelpers)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)

install(TARGETS clgl EXPORT clgl RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib
        INCLUDES DESTINATION include)
install(DIRECTORY library/include/ DESTINATION include)

install(EXPORT clgl NAMESPACE clgl:: FILE clgl-targets.cmake DESTINATION lib/cmake/clgl)
write_basic_package_version_file(clgl-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${packaging}/clgl-config.cmake ${PROJECT_BINARY_DIR}/clgl-config-version.cmake
        DESTINATION lib/cmake/clgl)
configure_file(${packaging}/clgl.pc.in clgl.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/clgl.pc DESTINATION lib/pkgconfig)
install(FILES LICENSE DESTINATION share/doc/clgl RENAME copyright)

if(CLGL_BUILD_APPS)
  install(TARGETS clgl_app buffer_share copy_fallback texture_share RUNTIME DESTINATION bin)
  install(DIRECTORY kernels/examples/ DESTINATION share/clgl/kernels)
  install(DIRECTORY apps/buffer_share apps/copy_fallback apps/minimal apps/pyopencl apps/texture_share
          DESTINATION share/clgl/examples)
  install(DIRECTORY docs DESTINATION share/doc/clgl)
  install(FILES README.md CHANGELOG.md DESTINATION share/doc/clgl)
  if(LINUX)
    install(FILES ${packaging}/clgl.desktop DESTINATION share/applications)
    install(FILES ${packaging}/clgl.svg DESTINATION share/icons/hicolor/scalable/apps)
  else()
    # A zip is for trying things without a compiler.
    install(TARGETS buffer_share_sample copy_fallback_sample texture_share_sample RUNTIME DESTINATION bin)
  endif()
  # These are compiled into the programs, so their licences go along.
  foreach(package fonts-inter fonts-jetbrains-mono libcli11-dev libimgui-dev nlohmann-json3-dev opencl-clhpp-headers python3-glad)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION share/doc/clgl/licences RENAME ${package} OPTIONAL)
  endforeach()
endif()
