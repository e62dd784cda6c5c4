// A room's insides, for the files of this folder alone.
#pragma once

#include "server/room/commands.h"
#include "server/room/demo.h"
#include "server/room/feed.h"
#include "server/room/match.h"
#include "server/room/pace.h"

// A `step` under way.
typedef struct {
    Peer *peer; // NULL when there is none
    cJSON *id;
    int ticks_left;
    int64_t began;
} Stepping;

// The connections at one level of notices, and how up to date their list of players is.
typedef struct {
    Audience audience;
    uint64_t roster_version;
    double next_players;
} Listeners;

struct Room {
    RoomDef def; // owns its strings
    char key[MAX_KEY_LENGTH + 1];
    bool trusted, deleted;
    uint64_t revision;
    double now; // as given to the call that is running

    Moment moment;
    Scene baseline;
    char preset[PRESET_NAME_SIZE];
    bool paused;
    double speed;
    Pace pace;
    Stepping stepping;

    Mode mode;
    Demo demo;
    Match match;
    World *shelved;    // the room's own world, while a match is played in another
    double last_touch; // for the idle demo

    Rules rules;
    Bucket guest_pulls, guest_exports;
    Roster roster;
    uint64_t dealt_version; // of the roster, when balls were last dealt
    int dealt_balls;

    Feed feed;
    Listeners listeners[NOTICE_LEVEL_COUNT];
    bool scene_owed;       // a change that not everyone has heard of
    int64_t scene_sent_at; // tick
    Buffer text;
};

// A command on its way through the room.
struct Request {
    Peer *peer;
    Command command;
    cJSON *id; // NULL if it has none, or a handler has taken on the answer
    bool shows_energy;
    Error error;
};

// Slow motion waits, with the room's own world, for a match to end.
static inline double room_speed(const Room *room) {
    return room->mode == MODE_MATCH ? 1 : room->speed;
}

static inline double room_tick_period(const Room *room) {
    return TICK_SECONDS / room_speed(room);
}

// The first tick whose frames show what is done now.
static inline int64_t room_showing_tick(const Room *room) {
    return room->moment.tick + !room->paused;
}
