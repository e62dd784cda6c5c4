pkg_check_modules(OPENSSL REQUIRED IMPORTED_TARGET openssl)

add_executable(heptagon-load bot.c crowd.c main.c report.c stream.c wire.c)
target_link_libraries(heptagon-load PRIVATE link_parser protocol PkgConfig::OPENSSL)
