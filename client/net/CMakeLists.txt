heptagon_library(client-net
  SOURCES ball_array.c commands.c connection.c frame_reader.c inbox.c link.c members.c message.c
          session.c trust.c
  USES protocol PkgConfig::CLIENT_SOCKETS Threads::Threads)
