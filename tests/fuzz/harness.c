#include "tests/fuzz/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/store/saved_json.h"

void fuzz_require(bool condition, const char *failure, const char *detail) {
    if (!condition) {
        fprintf(stderr, "%s: %.2000s\n", failure, detail);
        abort();
    }
}

char *fuzz_text(const void *data, size_t size) {
    return memcpy(allocate(size + 1, 1), data, size);
}

static void check_message(void *context, const PeerId *peers, size_t count, Lane lane,
                          const char *text, size_t length) {
    (void)context, (void)peers, (void)count, (void)lane;
    cJSON *json = json_parse(text, length, NULL, &(Error){0});
    fuzz_require(json, "the room sent what is not JSON", text);
    cJSON_Delete(json);
}

static void ignore_dismissal(void *context, PeerId peer, const Error *reason) {
    (void)context, (void)peer, (void)reason;
}

static void ignore_rights(void *context, PeerId peer, bool host) {
    (void)context, (void)peer, (void)host;
}

static bool limit_balls(void *context, int count, Error *error) {
    (void)context;
    return count <= FUZZ_BALLS || refuse(error, ERROR_FULL, "too many balls");
}

static void check_code(void *context, ErrorCode code) {
    (void)context;
    fuzz_require(code > ERROR_NONE && code < ERROR_CODE_COUNT, "a refusal has no code", "");
}

RoomDef fuzz_room_def(void) {
    RoomDef def = {
        .name = "fuzz",
        .server_key = FUZZ_KEY,
        .limits = room_default_limits(),
        .output = {NULL, check_message, ignore_dismissal, ignore_rights, limit_balls, check_code},
    };
    def.limits.guest_room_balls = FUZZ_BALLS;
    def.limits.step_ticks = 4;
    return def;
}

void fuzz_check_saving(Room *room) {
    SavedRoom saved = room_save(room);
    Buffer first = {0};
    saved_room_write(&saved, &first);
    saved_room_free(&saved);

    Error error = {0};
    bool read = saved_room_read(first.text, first.length, &saved, &error);
    fuzz_require(read, "a saved room cannot be read", error.message);
    Buffer second = {0};
    saved_room_write(&saved, &second);
    fuzz_require(strcmp(first.text, second.text) == 0, "a saved room changed", second.text);

    RoomDef def = fuzz_room_def();
    Room *restored = room_restore(&def, &saved, &error);
    fuzz_require(restored, "a saved room cannot be restored", error.message);
    room_destroy(restored);
    saved_room_free(&saved);
    buffer_free(&first);
    buffer_free(&second);
}
