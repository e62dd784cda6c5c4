heptagon_library(client-view
  SOURCES camera.c effects.c gesture.c model.c nudge.c picture.c playback.c synth.c trails.c
          viewer.c
  USES client-net)
