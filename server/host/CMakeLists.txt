heptagon_library(host
  SOURCES autosave.c delivery.c host.c hosted_room.c metrics.c pool.c
  USES room store Threads::Threads)
