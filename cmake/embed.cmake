# palkiln_embed(TARGET FUNCTION FILE...) defines a function of base/embedded.h for files named from the
# project's root. Run as a script, this file writes the source for that.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(palkiln_embed target function)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DFUNCTION=${function} -DOUTPUT=${output} -P
              ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endfunction()
  return()
endif()

set(source "#include \"palkiln/base/embedded.h\"\n\n")
foreach(file IN LISTS FILES)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(MAKE_C_IDENTIFIER ${file} name)
  string(APPEND source "static constexpr std::uint8_t ${name}[] = {${bytes}};\n")
  string(APPEND rows "    {\"${file}\", ${name}},\n")
endforeach()
file(WRITE ${OUTPUT} "${source}
std::span<const palkiln::EmbeddedFile> palkiln::${FUNCTION}() {
  static constexpr EmbeddedFile kFiles[] = {\n${rows}  };
  return kFiles;
}
")
