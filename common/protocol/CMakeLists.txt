pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)

heptagon_library(protocol
  SOURCES answer.c fields.c frame.c json.c rules.c scene_json.c terms.c watch.c
  USES scene PkgConfig::CJSON)
