heptagon_unit_test(sim-fit SOURCES fit_test.c USES sim)
heptagon_unit_test(sim-containment SOURCES containment_test.c USES sim)
heptagon_unit_test(sim-changes SOURCES changes_test.c USES sim)
heptagon_unit_test(sim-ledger SOURCES ledger_test.c USES sim)
heptagon_unit_test(sim-soft-walls SOURCES soft_walls_test.c USES sim)
heptagon_unit_test(sim-saving SOURCES saving_test.c USES sim)
heptagon_unit_test(sim-memory SOURCES memory_test.c USES sim)
target_link_options(test-sim-memory PRIVATE
  LINKER:--wrap=allocate,--wrap=allocate_aligned,--wrap=reallocate,--wrap=duplicate)

# Free of cmocka, so that scripts/check-determinism can build it for other processors.
add_executable(test-sim-determinism determinism_test.c)
target_link_libraries(test-sim-determinism PRIVATE sim)
add_test(NAME sim-determinism COMMAND test-sim-determinism)
