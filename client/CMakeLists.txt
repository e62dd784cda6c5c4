pkg_check_modules(CLIENT_SOCKETS REQUIRED IMPORTED_TARGET GLOBAL libwebsockets openssl)
add_subdirectory(net)
add_subdirectory(view)
