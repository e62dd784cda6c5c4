add_executable(bench-match main.c)
target_link_libraries(bench-match PRIVATE rehearsal)
