heptagon_library(client-ui
  SOURCES actions.c app.c ball_art.c canvas.c corners.c diagnostics.c draw.c fonts.c help.c input.c
          invite.c keys.c labels.c lists.c match.c motion.c notices.c painter.c play.c shapes.c
          sound.c walls.c
  USES client-view PkgConfig::CLIENT_WINDOW)
