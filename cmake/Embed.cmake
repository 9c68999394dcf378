# clgl_embed(TARGET FILE...) compiles files into a target, so that programs run from anywhere.
# For julia.cl, `#include "embedded/julia.cl.hpp"` declares `std::string_view clgl::embedded::julia_cl`.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} bytes HEX)
  string(LENGTH "${bytes}" digits)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(REPEAT . 400 line) # MSVC limits the length of one literal, so it comes in pieces.
  string(REGEX REPLACE "(${line})" "\\1\"\n\"" bytes "${bytes}")
  get_filename_component(name ${INPUT} NAME)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(WRITE ${OUTPUT} "#pragma once\n#pragma GCC system_header\n#include <string_view>\n"
       "namespace clgl::embedded {\ninline constexpr std::string_view ${name}{\"${bytes}\", ${digits} / 2};\n}\n")
  return()
endif()

function(clgl_embed target)
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded)
  foreach(file IN LISTS ARGN)
    get_filename_component(input ${file} ABSOLUTE)
    get_filename_component(name ${file} NAME)
    set(output ${directory}/embedded/${name}.hpp)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${input} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${directory})
endfunction()
