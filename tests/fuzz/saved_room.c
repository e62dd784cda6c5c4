// A saved room's file: what is accepted comes back, runs, and can be saved again.
#include <stdlib.h>
#include <string.h>

#include "server/store/saved_json.h"
#include "tests/fuzz/harness.h"

static void run(Room *room) {
    static const char *const COMMANDS[] = {
        "{\"type\":\"resume\"}",
        "{\"type\":\"export\"}",
        "{\"type\":\"reset\"}",
        "{\"type\":\"baseline\"}",
        NULL,
    };
    double now = 0;
    room_join(room, 1, (Watch){.rate = 60, .stats = true, .notices = NOTICES_BRIEF}, true, now);
    for (const char *const *command = COMMANDS; *command; command++) {
        room_receive(room, 1, *command, strlen(*command), now);
        now += TICK_SECONDS / MIN_ROOM_SPEED;
        room_advance(room, now);
    }
    fuzz_check_saving(room);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    SavedRoom saved;
    Error error;
    if (saved_room_read(text, size, &saved, &error)) {
        RoomDef def = fuzz_room_def();
        Room *room = room_restore(&def, &saved, &error);
        if (room) {
            run(room);
            room_destroy(room);
        }
        saved_room_free(&saved);
    }
    free(text);
    return 0;
}
