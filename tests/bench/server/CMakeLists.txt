pkg_check_modules(BARE_SEND_LIBRARIES REQUIRED IMPORTED_TARGET libwebsockets)

add_executable(bare-send bare_send.c)
target_link_libraries(bare-send PRIVATE base PkgConfig::BARE_SEND_LIBRARIES)
