# clgl_glad: the GL entry points, generated at build time. --mx puts them in a struct instead of
# globals, so the library and the layer never disturb the loader of the program around them.
find_program(GLAD_PROGRAM glad REQUIRED)
set(glad_extensions
    GL_ARB_buffer_storage
    GL_ARB_compute_shader
    GL_ARB_copy_image
    GL_ARB_direct_state_access
    GL_ARB_shader_image_load_store
    GL_ARB_texture_buffer_range
    GL_ARB_texture_storage
    GL_ARB_texture_view
    GL_ARB_transform_feedback2
    GL_EXT_memory_object
    GL_EXT_memory_object_fd
    GL_EXT_semaphore
    GL_EXT_semaphore_fd
    GL_KHR_debug)
list(JOIN glad_extensions , glad_extensions)
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=4.6 --extensions ${glad_extensions}
          --out-path ${glad_dir} c --mx
  COMMENT "Generating the GL loader"
  VERBATIM)
add_library(clgl_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(clgl_glad SYSTEM PUBLIC ${glad_dir}/include)
