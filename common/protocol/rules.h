// What a room's host lets guests do.
#pragma once

#include "common/protocol/fields.h"

#define MIN_ROOM_SPEED 0.1 // the slowest slow motion; the fastest is 1

typedef enum {
    GUESTS_WATCH,
    GUESTS_KICK,
    GUESTS_PULL
} GuestRights;

typedef struct {
    bool locked; // against new players
    GuestRights guests;
    int idle_demo; // s untouched before demo mode starts; 0 for never
} Rules;

extern const Field RULES_FIELDS[];

// Changes the rules that the object names, as the `rules` command does.
bool rules_update(Rules *rules, const cJSON *json, Error *error);
cJSON *rules_to_json(const Rules *rules);
