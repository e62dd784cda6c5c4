if(TARGET client-ui)
  add_executable(bench-client main.c)
  target_link_libraries(bench-client PRIVATE client-ui sim)
endif()
