heptagon_library(link_parser
  SOURCES link.c
  USES base)
