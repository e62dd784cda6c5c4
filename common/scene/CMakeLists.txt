heptagon_library(scene
  SOURCES parameters.c scene.c
  USES base)
