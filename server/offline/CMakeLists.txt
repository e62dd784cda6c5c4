add_executable(heptagon-sim main.c replay.c report.c script.c world_actions.c)
target_link_libraries(heptagon-sim PRIVATE room)
