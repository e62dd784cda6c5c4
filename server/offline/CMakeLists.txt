add_executable(heptagon-sim main.c replay.c report.c script.c)
target_link_libraries(heptagon-sim PRIVATE room)
