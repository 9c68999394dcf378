# One program for common/files and for the tools built on it.
clgl_add_test(
  tools_test
  SOURCES ../files/difference_test.cpp ../files/kernel_file_test.cpp ../files/output_file_test.cpp
          ../files/picture_file_test.cpp ../files/colour_profile_test.cpp ../files/process_test.cpp
          record_test.cpp results_test.cpp add_test.cpp compare_test.cpp compile_test.cpp
  LIBRARIES clgl_files stb::stb deflate::deflate JPEG::JPEG lcms2::lcms2 webp::webp)
target_include_directories(tools_test PRIVATE ../files)
add_dependencies(tools_test add clgl_app)
