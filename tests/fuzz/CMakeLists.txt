# scripts/fuzz builds these with libFuzzer. Any other build only compiles them, for the linters.
function(heptagon_fuzzer name)
  if(HEPTAGON_SANITIZE MATCHES "fuzzer")
    add_executable(fuzz-${name} ${name}.c)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT ${name}.c)
  endif()
  target_link_libraries(fuzz-${name} PRIVATE fuzz-harness ${ARGN})
endfunction()

heptagon_library(fuzz-harness SOURCES harness.c USES store)

heptagon_fuzzer(commands)
heptagon_fuzzer(scene)
heptagon_fuzzer(saved_room)
heptagon_fuzzer(messages client-net)
