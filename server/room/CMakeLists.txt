heptagon_library(room
  SOURCES audience.c commands.c demo.c events.c feed.c match.c names.c notices.c own_balls.c pace.c
          people.c people_commands.c requests.c room.c roster.c scenes.c ticking.c world_commands.c
  USES sim presets protocol Threads::Threads)
