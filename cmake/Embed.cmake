# heptagon_embed(TARGET SYMBOL FOLDER FILES...): builds FILES, named from FOLDER, into TARGET as
# `const EmbeddedFile SYMBOL[]` (common/base/embedded.h). The build runs this same file as a script
# to write that table.

if(CMAKE_SCRIPT_MODE_FILE)
  set(source "#include \"common/base/embedded.h\"\nconst EmbeddedFile ${SYMBOL}[] = {\n")
  foreach(file IN LISTS FILES)
    file(SIZE "${FOLDER}/${file}" size)
    file(READ "${FOLDER}/${file}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND source "    {\"${file}\", \"${escaped}\", ${size}},\n")
  endforeach()
  file(WRITE "${OUTPUT}" "${source}    {0},\n};\n")
  return()
endif()

function(heptagon_embed target symbol folder)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT "${output}"
    COMMAND ${CMAKE_COMMAND} "-DSYMBOL=${symbol}" "-DFOLDER=${folder}" "-DFILES=${ARGN}"
            "-DOUTPUT=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${paths} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()
