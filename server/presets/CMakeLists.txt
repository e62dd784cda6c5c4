heptagon_library(presets
  SOURCES presets.c
  USES sim protocol)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.json)
heptagon_embed(presets PRESET_FILES ${CMAKE_CURRENT_SOURCE_DIR} ${files})
