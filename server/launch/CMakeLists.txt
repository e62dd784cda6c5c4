heptagon_library(launch
  SOURCES announce.c lan.c links.c options.c
  USES net presets link_parser)

add_executable(heptagon-server main.c)
target_link_libraries(heptagon-server PRIVATE launch)
