# Compiler settings and helpers that every folder's target shares.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE)

# A fused multiply-add rounds differently, and the world must give the same bits everywhere.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 -Wvla -Wno-missing-field-initializers)
if(HEPTAGON_WERROR)
  add_compile_options(-Werror)
endif()
if(HEPTAGON_SANITIZE)
  add_compile_options(-fsanitize=${HEPTAGON_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -UNDEBUG)
  add_link_options(-fsanitize=${HEPTAGON_SANITIZE})
endif()

# heptagon_library(NAME SOURCES ... USES ...): one folder's target, and the targets it may call.
function(heptagon_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_USES})
endfunction()
