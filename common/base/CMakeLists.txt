heptagon_library(base
  SOURCES buffer.c cli.c clock.c error.c file.c log.c memory.c number.c secret.c text.c
  USES m)
set_source_files_properties(cli.c PROPERTIES
  COMPILE_DEFINITIONS HEPTAGON_VERSION="${PROJECT_VERSION}")
