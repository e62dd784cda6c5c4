#include "common/protocol/watch.h"

#include <string.h>

static const char *const FRAME_FORMS[] = {"plain", "packed", NULL};
static const char *const NOTICE_LEVELS[] = {"brief", "normal", "full", NULL};

const Field WATCH_FIELDS[] = {
    {FIELD(Watch, rate, FIELD_INTEGER), .min = 0, .max = MAX_FRAME_RATE},
    {FIELD(Watch, frames, FIELD_CHOICE), .choices = FRAME_FORMS},
    {FIELD(Watch, stats, FIELD_BOOLEAN)},
    {FIELD(Watch, notices, FIELD_CHOICE), .choices = NOTICE_LEVELS},
    {0},
};

Watch watch_default(void) {
    return (Watch){.rate = 30, .frames = FRAMES_PLAIN, .notices = NOTICES_NORMAL};
}

bool watch_read_query(Watch *watch, const char *name, const char *value, Error *error) {
    const Field *field = WATCH_FIELDS;
    while (field->name && strcmp(field->name, name) != 0) {
        field++;
    }
    if (!field->name) {
        return true;
    }
    if (field->kind == FIELD_BOOLEAN) {
        value = strcmp(value, "1") == 0 ? "true" : strcmp(value, "0") == 0 ? "false" : value;
    }
    cJSON *json = json_from_word(value);
    bool read = field_read(field, json, watch, error);
    cJSON_Delete(json);
    return read;
}
