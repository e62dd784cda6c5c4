heptagon_library(rehearsal SOURCES rehearsal.c bots.c USES room)

heptagon_unit_test(room-time SOURCES time_test.c USES rehearsal)
heptagon_unit_test(room-crowd SOURCES crowd_test.c USES rehearsal)
heptagon_unit_test(room-match SOURCES match_test.c USES rehearsal)
