heptagon_library(sim
  SOURCES arrange.c cluster.c fit.c locator.c maths.c polygon.c readings.c save.c step.c world.c
  USES scene base)
