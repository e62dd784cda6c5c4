pkg_check_modules(LOAD_LIBRARIES REQUIRED IMPORTED_TARGET libwebsockets libuv)

add_executable(heptagon-load bot.c crowd.c main.c report.c wire.c)
target_link_libraries(heptagon-load PRIVATE link_parser protocol PkgConfig::LOAD_LIBRARIES)
