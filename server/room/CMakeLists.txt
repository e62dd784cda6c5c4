heptagon_library(room
  SOURCES audience.c demo.c events.c feed.c match.c names.c notices.c own_balls.c pace.c people.c
          people_handlers.c requests.c room.c roster.c scenes.c ticking.c world_handlers.c
  USES sim presets protocol Threads::Threads)
