# What differs between operating systems and compilers. A file NAME_${CLGL_SYSTEM}.cpp has a twin for the other system.
string(TOLOWER ${CMAKE_SYSTEM_NAME} CLGL_SYSTEM)

if(MSVC)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:/utf-8;/bigobj;/Zc:preprocessor>")
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wno-missing-field-initializers>")
endif()
if(MINGW)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX= WIN32_LEAN_AND_MEAN= _WIN32_WINNT=0x0A00)
endif()

# clgl_system_sources(TARGET NAME...) adds NAME_linux.cpp or NAME_windows.cpp. They stay out of the unity build,
# because Xlib's and Windows's headers define macros with ordinary names.
function(clgl_system_sources target)
  list(TRANSFORM ARGN APPEND _${CLGL_SYSTEM}.cpp OUTPUT_VARIABLE sources)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Every program links this. On Windows it brings the manifest.
add_library(clgl_program INTERFACE)
if(WIN32 AND CLGL_BUILD_APPS)
  enable_language(RC)
  target_sources(clgl_program INTERFACE ${PROJECT_SOURCE_DIR}/packaging/windows/clgl.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
endif()
