# The user's pictures and kernel files, and what we write for them. No OpenGL and no OpenCL.
add_library(clgl_files STATIC
  console.cpp difference.cpp frame_names.cpp input_file.cpp kernel_file.cpp output_file.cpp picture_file.cpp
  recording.cpp results.cpp text_file.cpp video_file.cpp
  pictures/colour_profile.cpp pictures/decode_jpeg.cpp pictures/decode_netpbm.cpp pictures/decode_webp.cpp
  pictures/decode_with_stb.cpp pictures/encode_png.cpp pictures/orientation.cpp)
target_include_directories(clgl_files PUBLIC .)
target_link_libraries(clgl_files PUBLIC clgl_os PRIVATE stb::stb exif::exif deflate::deflate
                                                        JPEG::JPEG lcms2::lcms2 webp::webp)
# At -O2, GCC 12 leaves the per-pixel loops scalar.
target_compile_options(clgl_files PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>)
