// A session in a room: a line is a message from its maker, or from a guest if it starts with '@'.
// A line of "-" replaces the guest, and an empty one lets seconds pass.
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/harness.h"

#define MAX_LINES 24
#define MAKER 1

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    RoomDef def = fuzz_room_def();
    Scene scene = scene_default();
    scene.settings.balls = 4;
    Room *room = room_create(&def, &scene, NULL, &(Error){0});
    double now = 0;
    PeerId guest = MAKER + 1;
    room_join(room, MAKER, watch_default(), true, now);
    room_join(room, guest, (Watch){.notices = NOTICES_BRIEF}, false, now);

    const char *end = (const char *)data + size;
    const char *line = (const char *)data;
    for (int count = 0; line < end && count < MAX_LINES; count++) {
        const char *line_end = memchr(line, '\n', end - line);
        size_t length = (line_end ? line_end : end) - line;
        bool is_guests = *line == '@';
        PeerId sender = is_guests ? guest : MAKER;
        if (length == 1 && *line == '-') {
            room_leave(room, guest, now);
            room_join(room, ++guest, (Watch){.rate = 60, .notices = NOTICES_BRIEF}, false, now);
        } else if (length > 0 && room_accepts(room, sender)) {
            char *text = fuzz_text(line + is_guests, length - is_guests);
            room_receive(room, sender, text, length - is_guests, now);
            free(text);
        }
        now += length > 0 ? TICK_SECONDS : 4;
        room_advance(room, now);
        line = line_end ? line_end + 1 : end;
    }
    fuzz_check_saving(room);
    room_destroy(room);
    return 0;
}
