pkg_check_modules(NET_LIBRARIES REQUIRED IMPORTED_TARGET libwebsockets libuv libqrencode zlib)

heptagon_library(net
  SOURCES access.c assets.c connection.c http.c inbound.c listener.c net.c outbox.c qr.c request.c
  USES host PkgConfig::NET_LIBRARIES)

set(web ${PROJECT_SOURCE_DIR}/web)
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS RELATIVE ${web} ${web}/*)
heptagon_embed(net WEB_FILES ${web} ${web_files})
