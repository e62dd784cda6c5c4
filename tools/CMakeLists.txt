add_executable(print-schema schema.c)
target_link_libraries(print-schema PRIVATE room)

add_custom_target(schema
  COMMAND print-schema scene > scene.schema.json
  COMMAND print-schema command > command.schema.json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/docs/schema)
