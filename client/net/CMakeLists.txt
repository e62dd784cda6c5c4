heptagon_library(client-net
  SOURCES ball_array.c commands.c connection.c frame_reader.c inbox.c members.c message.c
          session.c trust.c
  USES link_parser protocol PkgConfig::CLIENT_SOCKETS Threads::Threads)
