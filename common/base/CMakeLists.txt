heptagon_library(base
  SOURCES clock.c error.c memory.c text.c
  USES m)
