option(HEPTAGON_AVX2 "On x86-64, build AVX2 kernels too, used where the processor has it" ON)

heptagon_library(sim
  SOURCES arrange.c cluster.c events.c fit.c follow.c grid.c impacts.c kernels.c locator.c maths.c
          pairs.c plan.c polygon.c readings.c save.c solver.c springs.c step.c sweep.c
          wall_contacts.c walls.c world.c
  USES scene base)

# Nothing here reads errno, and without it a square root is one instruction. GCC 12's vectoriser
# drops the rounding from a pair of double-to-float-to-double conversions, which changes results.
target_compile_options(sim PRIVATE -fno-math-errno -fno-tree-vectorize)

if(HEPTAGON_AVX2 AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_library(sim-avx2 OBJECT kernels.c)
  target_compile_options(sim-avx2 PRIVATE -mavx2)
  target_compile_definitions(sim-avx2 PRIVATE FOR_AVX2)
  target_compile_definitions(sim PRIVATE WITH_AVX2)
  target_sources(sim PRIVATE $<TARGET_OBJECTS:sim-avx2>)
endif()
