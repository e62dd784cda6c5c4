pkg_check_modules(CLIENT_SOCKETS REQUIRED IMPORTED_TARGET GLOBAL libwebsockets openssl)
add_subdirectory(net)
add_subdirectory(view)

pkg_check_modules(CLIENT_WINDOW QUIET IMPORTED_TARGET GLOBAL
                  sdl2>=2.26 SDL2_ttf>=2.20 fontconfig libqrencode)
if(NOT CLIENT_WINDOW_FOUND)
  message(STATUS "Leaving out heptagon-client: it needs SDL2 2.26, SDL2_ttf 2.20 and fontconfig")
  return()
endif()
add_subdirectory(ui)

add_executable(heptagon-client main.c)
target_link_libraries(heptagon-client PRIVATE client-ui)
